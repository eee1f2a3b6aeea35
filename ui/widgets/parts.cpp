#include "ui/widgets/parts.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QComboBox>
#include <QFormLayout>
#include <QHelpEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>
#include <QStyle>
#include <QStyleOption>
#include <QStylePainter>
#include <QStyledItemDelegate>
#include <QTabBar>
#include <QTabWidget>
#include <QToolTip>
#include <string_view>
#include <utility>

#include "ui/style/icons.h"
#include "ui/style/label_fitter.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

class Picture : public QWidget {
public:
    explicit Picture(QIcon icon) : icon_(std::move(icon)) {}

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        icon_.paint(&painter, rect());
    }

private:
    QIcon icon_;
};

class ShortLabel : public QLabel {
public:
    [[nodiscard]] QSize minimumSizeHint() const override { return {0, sizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setLayoutDirection(Qt::LeftToRight);
        const QFontMetrics small(textFont(12));
        if (property("role") == "muted" && sizeHint().width() > width() &&
            height() >= 2 * small.height()) {
            // With room for two small lines, a sentence keeps its figures.
            painter.setFont(textFont(12));
            painter.drawText(rect(), Qt::AlignVCenter | Qt::TextWordWrap,
                             small.elidedText(text(), Qt::ElideRight, 2 * width() - 60));
            return;
        }
        // Names often share their start, so one that must be cut keeps its end.
        painter.drawText(
            contentsRect(), Qt::AlignVCenter | Qt::TextSingleLine,
            fontMetrics().elidedText(text(), text().contains(' ') ? Qt::ElideRight : Qt::ElideLeft,
                                     width() + 1));
    }

    bool event(QEvent* event) override {
        if (event->type() != QEvent::ToolTip || sizeHint().width() <= width()) {
            return QLabel::event(event);
        }
        QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), asRichText(text()), this);
        return true;
    }
};

/// A combo box that shortens a long item, which QComboBox would clip, and lists its items in full.
class ShortBox : public QComboBox {
public:
    void showPopup() override {
        view()->setMinimumWidth(
            std::min(view()->sizeHintForColumn(0) + 32, window()->width() - 48));
        QComboBox::showPopup();
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        if (currentIndex() < 0 ||
            (sizeAdjustPolicy() == AdjustToContents && width() >= sizeHint().width())) {
            QComboBox::paintEvent(event);
            return;
        }
        QStyleOptionComboBox option;
        initStyleOption(&option);
        const QRect field = style()->subControlRect(QStyle::CC_ComboBox, &option,
                                                    QStyle::SC_ComboBoxEditField, this);
        if (fontMetrics().horizontalAdvance(option.currentText) > field.width() - 2) {
            QStringList items;
            for (int at = 0; at < count(); ++at) items << itemText(at);
            option.currentText =
                LabelFitter(items).fit(option.currentText, fontMetrics(), field.width() - 2);
        }
        QStylePainter painter(this);
        painter.setPen(palette().color(QPalette::Text));
        painter.drawComplexControl(QStyle::CC_ComboBox, option);
        painter.drawControl(QStyle::CE_ComboBoxLabel, option);
    }
};

QBoxLayout* fill(QBoxLayout* box, std::initializer_list<Place> places, int spacing) {
    box->setContentsMargins({});
    box->setSpacing(spacing);
    for (const Place& place : places) {
        if (place.widget != nullptr) {
            box->addWidget(place.widget, place.stretch);
        } else if (place.layout != nullptr) {
            box->addLayout(place.layout, place.stretch);
        } else {
            box->addStretch(place.stretch);
        }
    }
    return box;
}

QLabel* makePlain(QLabel* made, const QString& text, const char* role, const QString& name) {
    made->setTextFormat(Qt::PlainText);
    made->setText(text);
    made->setProperty("role", role);
    made->setAccessibleName(name);
    return made;
}

}  // namespace

QBoxLayout* row(std::initializer_list<Place> places, int spacing) {
    return fill(new QHBoxLayout, places, spacing);
}

QBoxLayout* column(std::initializer_list<Place> places, int spacing) {
    return fill(new QVBoxLayout, places, spacing);
}

QLayout* padded(QLayout* layout, int sides, int ends) {
    layout->setContentsMargins(sides, ends, sides, ends);
    return layout;
}

QFormLayout* form(std::initializer_list<QWidget*> fields) {
    auto* layout = new QFormLayout;
    layout->setContentsMargins({});
    layout->setHorizontalSpacing(14);
    layout->setVerticalSpacing(8);
    layout->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    for (QWidget* field : fields) addField(layout, field);
    return layout;
}

void addField(QFormLayout* fields, QWidget* field) {
    QLabel* caption = label(field->accessibleName(), "muted");
    caption->setMinimumHeight(34);
    fields->addRow(caption, field);
}

void clearLayout(QLayout* layout) {
    while (QLayoutItem* item = layout->takeAt(0)) {
        if (QWidget* widget = item->widget()) {
            // Deferred, since this may be running in the widget's own click handler.
            widget->hide();
            widget->deleteLater();
        }
        if (item->layout() != nullptr) clearLayout(item->layout());
        delete item;
    }
}

void setRole(QWidget* widget, const char* role) {
    widget->setProperty("role", role);
    if (!widget->testAttribute(Qt::WA_WState_Polished)) return;
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
    widget->update();
}

QWidget* panel(QLayout* layout) {
    auto* widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

QFrame* card(QLayout* layout, int sides, int ends) {
    auto* frame = new QFrame;
    setRole(frame, "card");
    frame->setLayout(padded(layout, sides, ends));
    return frame;
}

QFrame* card(QWidget* content, int sides, int ends) {
    return card(column({content}), sides, ends);
}

QFrame* rule() {
    auto* frame = new QFrame;
    setRole(frame, "rule");
    return frame;
}

QScrollArea* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidget(content);
    content->setAutoFillBackground(false);
    return area;
}

QLabel* label(const QString& text, const char* role, const QString& name) {
    return makePlain(new QLabel, text, role, name);
}

QLabel* paragraph(const QString& text, const char* role, const QString& name) {
    QLabel* made = label(text, role, name);
    made->setWordWrap(true);
    return made;
}

QLabel* shortLabel(const QString& text, const char* role, const QString& name) {
    return makePlain(new ShortLabel, text, role, name);
}

void setTextOrHide(QLabel* label, const QString& text) {
    label->setText(text);
    label->setHidden(text.isEmpty());
}

QWidget* picture(const QIcon& icon, const QSize& size) {
    auto* made = new Picture(icon);
    made->setFixedSize(size);
    return made;
}

QPushButton* button(const QString& text, std::function<void()> onClick, const char* role,
                    const QString& icon) {
    auto* made = new QPushButton(withoutMnemonics(text));
    setRole(made, role);
    made->setCursor(Qt::PointingHandCursor);
    made->setFocusPolicy(Qt::TabFocus);
    made->setAutoDefault(false);
    if (!icon.isEmpty()) {
        const bool primary = std::string_view(role) == "primary";
        made->setIcon(themedIcon(icon, primary ? &Colours::onButton : &Colours::muted));
        made->setIconSize({text.isEmpty() ? 18 : 22, 18});
    }
    if (onClick) QObject::connect(made, &QPushButton::clicked, made, std::move(onClick));
    return made;
}

QPushButton* iconButton(const QString& icon, const QString& name, std::function<void()> onClick) {
    QPushButton* made = button({}, std::move(onClick), "quiet", icon);
    made->setAccessibleName(name);
    made->setToolTip(asRichText(name));
    return made;
}

QPushButton* disclosure(QWidget* content) {
    QPushButton* made = button("Advanced", {}, "quiet", "right");
    made->setCheckable(true);
    content->hide();
    QObject::connect(made, &QPushButton::toggled, content, [made, content](bool open) {
        content->setVisible(open);
        made->setIcon(themedIcon(open ? "down" : "right"));
    });
    return made;
}

QLayout* explained(QAbstractButton* choice, const QString& explanation) {
    QLabel* text = paragraph(explanation, "small");
    text->setContentsMargins(24, 0, 0, 0);
    choice->setAccessibleDescription(explanation);
    return column({choice, text}, 2);
}

QComboBox* comboBox(const QString& name, const QStringList& items) {
    auto* box = new ShortBox;
    box->setAccessibleName(name);
    box->setItemDelegate(new QStyledItemDelegate(box));  // The default ignores style sheets.
    box->setMaxVisibleItems(16);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->addItems(items);
    return box;
}

QLineEdit* lineEdit(const QString& name, const QString& placeholder) {
    auto* edit = new QLineEdit;
    edit->setAccessibleName(name);
    edit->setPlaceholderText(placeholder);
    return edit;
}

QLineEdit* searchBox(const QString& name, const QString& placeholder) {
    QLineEdit* edit = lineEdit(name, placeholder);
    edit->addAction(themedIcon("search"), QLineEdit::LeadingPosition);
    return edit;
}

QTabBar* choiceSwitch(const QString& name, const QStringList& choices) {
    auto* bar = new QTabBar;
    setRole(bar, "switch");
    bar->setAccessibleName(name);
    bar->setAttribute(Qt::WA_StyledBackground);
    bar->setDrawBase(false);
    bar->setUsesScrollButtons(false);
    bar->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    for (const QString& choice : choices) bar->addTab(choice);
    return bar;
}

void offerTab(QTabWidget* tabs, QWidget* page, bool offered) {
    const int at = tabs->indexOf(page);
    if (tabs->isTabVisible(at) != offered) tabs->setTabVisible(at, offered);
}

}  // namespace tailscope::ui
