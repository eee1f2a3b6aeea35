#include "ui/widgets/label_picker.h"

#include <QKeyEvent>
#include <QListWidget>
#include <QRegularExpression>
#include <QTimer>
#include <algorithm>

#include "core/base/wording.h"
#include "ui/style/text.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

namespace {

constexpr int mostMatches = 300;
constexpr int nameRole = Qt::UserRole;

/// The name that `typed` is most likely a slip for, if one has nearly the same letters.
QString nearMiss(const QStringList& names, const QString& typed) {
    if (names.isEmpty()) return {};
    std::vector<std::string> choices;
    for (const QString& name : names) choices.push_back(name.toStdString());
    const QString closest = qt(nearest(typed.left(100).toStdString(), choices));
    QString unmatched = closest.toCaseFolded();
    qsizetype extra = 0;
    for (const QChar letter : typed.toCaseFolded()) {
        const qsizetype at = unmatched.indexOf(letter);
        at < 0 ? void(++extra) : void(unmatched.remove(at, 1));
    }
    return extra + unmatched.size() <= 2 ? closest : QString();
}

}  // namespace

QStringList namesMatching(const QStringList& names, const QString& query) {
    const QString wanted = query.trimmed();
    const QStringList words = wanted.split(QRegularExpression("[\\s_]+"), Qt::SkipEmptyParts);
    QStringList found;
    for (const QString& name : names) {
        if (std::ranges::all_of(words, [&name](const QString& word) {
                return name.contains(word, Qt::CaseInsensitive);
            }))
            found << name;
    }
    std::ranges::stable_sort(found, std::greater(), [&wanted](const QString& name) {
        return std::tuple(name == wanted, name.compare(wanted, Qt::CaseInsensitive) == 0,
                          name.startsWith(wanted, Qt::CaseInsensitive),
                          name.contains(wanted, Qt::CaseInsensitive));
    });
    return found;
}

LabelPicker::LabelPicker(const QString& name, std::function<void()> onPicked)
    : onPicked_(std::move(onPicked)) {
    setAccessibleName(name);
    setPlaceholderText(name);
    connect(this, &QLineEdit::textEdited, this, [this] { showMatches(); });
}

LabelPicker::~LabelPicker() {
    delete list_;
}

void LabelPicker::offer(QStringList names, const QString& noun) {
    names_ = std::move(names);
    noun_ = noun;
}

void LabelPicker::setValue(const QString& name) {
    settled_ = name;
    setText(name);
    if (list_) list_->hide();
}

bool LabelPicker::isListing() const {
    return list_ && list_->isVisible();
}

void LabelPicker::showMatches() {
    if (!list_) {
        list_ = new QListWidget(window());
        setRole(list_, "matches");
        list_->setAccessibleName(accessibleName() + " matches");
        list_->setFocusPolicy(Qt::NoFocus);
        list_->setFocusProxy(this);
        list_->setUniformItemSizes(true);
        list_->setTextElideMode(Qt::ElideMiddle);
        list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        connect(list_, &QListWidget::itemClicked, this, [this] {
            if (settle()) onPicked_();
        });
    }
    const QString typed = text() == settled_ ? QString() : text().trimmed();
    const auto add = [this](const QString& shown, const QString& name) {
        (new QListWidgetItem(shown, list_))->setData(nameRole, name);
    };
    list_->clear();
    const QStringList matches = namesMatching(names_, typed).mid(0, mostMatches);
    for (const QString& name : matches) add(name, name);
    if (!typed.isEmpty() && !matches.isEmpty()) list_->setCurrentRow(0);
    if (matches.isEmpty() && !typed.isEmpty()) {
        if (const QString meant = nearMiss(names_, typed); !meant.isEmpty())
            add("Did you mean " + meant + '?', meant);
    }
    if (!noun_.isEmpty() && !typed.isEmpty() && !names_.contains(typed))
        add(QString("Create the %1 “%2”").arg(noun_, typed), typed);
    list_->setVisible(list_->count() > 0);
    placeList();
    // The field may have only just been shown, and not have its place yet.
    QTimer::singleShot(0, this, [this] { placeList(); });
}

void LabelPicker::placeList() {
    if (!isListing()) return;
    constexpr int mostShown = 9;
    const QRect field(mapTo(window(), QPoint()), size());
    QRect place(
        0, 0, std::min(std::max(width(), list_->sizeHintForColumn(0) + 28), window()->width() - 16),
        std::min(mostShown, list_->count()) * list_->sizeHintForRow(0) + 10);
    const bool fitsBelow = field.bottom() + place.height() < window()->height();
    place.moveTo(std::min(field.left(), window()->width() - place.width() - 8),
                 fitsBelow ? field.bottom() + 3 : field.top() - place.height() - 2);
    list_->setGeometry(place);
    list_->raise();
}

bool LabelPicker::settle() {
    const QString typed = text().trimmed();
    if (isListing() && list_->currentItem() != nullptr) {
        setValue(list_->currentItem()->data(nameRole).toString());
    } else if (typed.isEmpty() || typed == settled_ || names_.contains(typed)) {
        setValue(typed);
    } else {
        setFocus();
        showMatches();
        list_->setCurrentRow(0);
        return false;
    }
    return true;
}

void LabelPicker::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Down || event->key() == Qt::Key_Up) {
        if (!isListing()) showMatches();
        const int count = std::max(1, list_->count());
        const int step = event->key() == Qt::Key_Down ? 1 : -1;
        list_->setCurrentRow(list_->currentRow() < 0 && step < 0
                                 ? count - 1
                                 : (list_->currentRow() + step + count) % count);
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        if (settle()) onPicked_();
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void LabelPicker::mousePressEvent(QMouseEvent* event) {
    const bool opens = !isListing();
    QLineEdit::mousePressEvent(event);
    if (!opens) return;
    selectAll();
    showMatches();
}

void LabelPicker::focusOutEvent(QFocusEvent* event) {
    QLineEdit::focusOutEvent(event);
    if (!isListing()) return;
    const QListWidgetItem* item = list_->currentItem();
    if (item != nullptr && item->text() == item->data(nameRole)) setValue(item->text());
    list_->hide();
}

void LabelPicker::moveEvent(QMoveEvent* /*event*/) {
    placeList();
}

void LabelPicker::hideEvent(QHideEvent* /*event*/) {
    if (list_) list_->hide();
}

}  // namespace tailscope::ui
