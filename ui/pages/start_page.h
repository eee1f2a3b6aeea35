#pragma once

#include "ui/pages/page.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

/// The ways to get data in, and the recent workspaces.
class StartPage : public Page {
public:
    explicit StartPage(Shell& shell);

protected:
    void refresh() override;

private:
    QWidget* makeSampleCard();
    QWidget* makeImportCard();
    QWidget* makeCorporaCard();

    QBoxLayout* recent_ = row({}, 8);
    QPushButton* predictions_ = predictionsButton();
};

}  // namespace tailscope::ui
