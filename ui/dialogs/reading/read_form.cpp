#include "ui/dialogs/reading/read_form.h"

#include <QBoxLayout>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <algorithm>
#include <utility>

#include "core/base/wording.h"
#include "core/formats/logs/log.h"
#include "ui/dialogs/files.h"
#include "ui/style/icons.h"
#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

constexpr const char* automatic = "Automatic";
constexpr const char* noColumn = "(none)";

/// Captions have a minimum width, so that the fields of both form layouts line up.
void insertField(QFormLayout* fields, int row, QWidget* field) {
    QLabel* caption = label(field->accessibleName(), "muted");
    caption->setMinimumSize(124, 34);
    caption->setToolTip(field->toolTip());
    fields->insertRow(row, caption, field);
}

void addOnce(std::vector<std::string>& all, const std::string& one) {
    if (!one.empty() && std::ranges::count(all, one) == 0) all.push_back(one);
}

QString foundHint(const std::vector<std::string>& found, const QString& otherwise) {
    return found.empty() ? otherwise : qt(listed(found, "and", 2)) + " (found)";
}

}  // namespace

ReadForm::ReadForm(bool ofPredictions, const std::function<void()>& onChange)
    : more_(panel(moreFields_)),
      showMore_(disclosure(more_)),
      format_(narrowBox("Format", {automatic})) {
    for (const FormatInfo& format : formatTable()) {
        format_->addItem(qt(format.title), qt(format.name));
    }
    if (!ofPredictions) format_->addItem("Production log: no labels", qt(logFormat));
    encoding_->offer(commonEncodings());
    labelMap_->setToolTip(
        asRichText("Renames labels. Write pairs such as old=new,other=new; or collapse, which "
                   "makes faq/hours into faq; or choose a table of old and new names."));
    QAction* browse = labelMap_->addAction(themedIcon("folder"), QLineEdit::TrailingPosition);
    browse->setToolTip("Choose a table of old and new names");
    for (auto* opener : labelMap_->findChildren<QAbstractButton*>()) {
        opener->setAccessibleName("Choose a label map");
    }
    connect(browse, &QAction::triggered, this, [this] {
        askWhatToOpen(this, "Label map", QFileDialog::ExistingFile, {},
                      [this](const Paths& paths) { labelMap_->setText(textOfPath(paths[0])); });
    });

    for (QWidget* field : std::initializer_list<QWidget*>{format_, encoding_, part_}) {
        insertField(fields_, -1, field);
    }
    const auto addColumn = [&](QFormLayout* fields, const std::string& field) {
        auto* box = new OpenChoice(capitalised(qt(field)) + " column", automatic);
        columns_[field] = box;
        insertField(fields, -1, box);
        connect(box, &QComboBox::editTextChanged, this, onChange);
    };
    addColumn(fields_, "text");
    addColumn(fields_, "intent");
    if (ofPredictions) addColumn(fields_, "confidence");
    for (const char* field : {"id", "slots", "program"}) addColumn(moreFields_, field);
    if (!ofPredictions) {
        for (const char* field : {"split", "count", "segment"}) addColumn(moreFields_, field);
    }
    insertField(fields_, -1, labelMap_);
    showMore_->setText("Other columns");
    fields_->setRowVisible(part_, false);
    showColumns(false);
    setLayout(column({fields_, row({showMore_, spring}), more_, spring}, 8));
    layout()->setContentsMargins(0, 0, 4, 0);

    connect(format_, &QComboBox::activated, this, onChange);
    connect(encoding_, &QComboBox::editTextChanged, this, onChange);
    connect(part_, &QComboBox::editTextChanged, this, onChange);
    connect(labelMap_, &QLineEdit::textChanged, this, onChange);
}

void ReadForm::addAbove(QWidget* field) {
    insertField(fields_, above_, field);
    ++above_;
}

void ReadForm::addBelow(QWidget* field) {
    insertField(fields_, -1, field);
}

void ReadForm::setFieldVisible(QWidget* field, bool visible) {
    fields_->setRowVisible(field, visible);
}

ReadOptions ReadForm::options() const {
    ReadOptions options{.format = format_->currentData().toString().toStdString(),
                        .encoding = std::string(trimmed(encoding_->value())),
                        .part = part_->value(),
                        .labelMap = labelMap_->text().trimmed().toStdString()};
    for (const auto& [field, box] : columns_) {
        const std::string name = box->value();
        if (field == "text") {
            options.textColumn = name;
        } else if (field == "intent") {
            options.intentColumn = name;
        } else if (!name.empty()) {
            options.columns[field] = name == noColumn ? "" : name;
        }
    }
    return options;
}

void ReadForm::preset(const ReadOptions& options) {
    format_->setCurrentIndex(std::max(0, format_->findData(qt(options.format))));
    encoding_->setEditText(qt(options.encoding));
    columns_.at("text")->setEditText(qt(options.textColumn));
}

void ReadForm::showFound(const std::vector<SourceReport>& sources) {
    std::vector<std::string> formats;
    std::vector<std::string> encodings;
    std::vector<std::string> parts;
    std::vector<std::string> partsRead;
    std::vector<std::string> names;
    std::map<std::string, std::vector<std::string>> taken;
    for (const SourceReport& source : sources) {
        if (const int at = format_->findData(qt(source.format)); at > 0) {
            addOnce(formats, format_->itemText(at).toStdString());
        }
        addOnce(encodings, source.encoding);
        addOnce(partsRead, source.part);
        for (const std::string& part : source.parts) addOnce(parts, part);
        for (const std::string& name : source.columns) addOnce(names, name);
        for (const auto& [field, name] : source.fields) addOnce(taken[field], name);
    }
    if (sources.empty()) formats = {"Production log"};
    format_->setItemText(0,
                         format_->currentIndex() == 0 ? foundHint(formats, automatic) : automatic);
    encoding_->setHint(foundHint(encodings, "UTF-8"));
    part_->offer(parts);
    part_->setHint(foundHint(partsRead, automatic));
    fields_->setRowVisible(part_, !parts.empty() || !part_->value().empty());
    offerColumns(names, std::move(taken));
    showColumns(!names.empty() || sources.empty());
}

void ReadForm::offerColumns(const std::vector<std::string>& names,
                            std::map<std::string, std::vector<std::string>> taken) {
    for (const auto& [field, box] : columns_) {
        std::vector<std::string> choices = names;
        if (field != "text" && field != "intent") choices.emplace_back(noColumn);
        box->offer(choices);
        box->setHint(foundHint(taken[field], names.empty() ? automatic : "None found"));
    }
}

void ReadForm::showUnread(const std::vector<std::string>& columns) {
    if (!columns.empty()) offerColumns(columns, {});
    format_->setItemText(0, automatic);
    showColumns(true);
}

void ReadForm::showColumns(bool visible) {
    // Never hide a field that has a value.
    visible = visible || std::ranges::any_of(columns_, [](const auto& each) {
                  return !each.second->value().empty();
              });
    for (const auto& [field, box] : columns_) {
        if (fields_->indexOf(box) >= 0) fields_->setRowVisible(box, visible);
    }
    showMore_->setVisible(visible);
    more_->setVisible(visible && showMore_->isChecked());
}

QString withFieldNames(QString message) {
    message.remove(QRegularExpression(", (or|and) [a-z ]*--force[a-z ]*"));
    message.replace("`import --update`", "“Update it from the files”, in Import,");
    for (const auto& [flag, field] : {std::pair("--format", "Format"),
                                      {"--encoding", "Encoding"},
                                      {"--text-column", "Text column"},
                                      {"--intent-column", "Intent column"},
                                      {"--sheet", "Sheet or language"},
                                      {"--language", "Sheet or language"},
                                      {"--label-map", "Label map"},
                                      {"--split", "Split"}}) {
        message.replace(flag, QString("“%1”").arg(field));
    }
    return withoutCommands(message);
}

}  // namespace tailscope::ui
