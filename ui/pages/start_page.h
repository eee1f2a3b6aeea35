#pragma once

#include "ui/pages/page.h"

class QBoxLayout;
class QPushButton;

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

    QBoxLayout* recent_;
    QPushButton* predictions_;
};

}  // namespace tailscope::ui
