#pragma once

#include <QWidget>
#include <vector>

#include "core/data/health.h"
#include "ui/pages/page.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

class ContentOrEmpty;
class Requests;
class Shell;

/// Lists problems in the data that could distort a score or a model.
class HealthTab : public QWidget {
    Q_OBJECT

public:
    explicit HealthTab(Shell& shell);

    void present(const DatasetPtr& dataset);

Q_SIGNALS:
    void checked(int findings);

private:
    void showFindings(const DatasetPtr& dataset, const std::vector<HealthIssue>& findings);

    Shell& shell_;
    QBoxLayout* findings_ = column({}, 12);
    ContentOrEmpty* content_;
    Requests* requests_ = reportedRequests(shell_, this);
};

}  // namespace tailscope::ui
