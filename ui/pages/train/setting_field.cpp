#include "ui/pages/train/setting_field.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <limits>

#include <nlohmann/json.hpp>

#include "ui/dialogs/files.h"
#include "ui/style/text.h"
#include "ui/widgets/fields.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

/// A setting with no plain default gets one more value, under its range, which reads "Default".
template <typename Box, typename Number>
void makeNumber(SettingField& field, Box* box, Number step, const std::function<void()>& onChange) {
    const Setting& setting = *field.setting;
    const Json usual = setting.value.get({});
    const auto least = static_cast<Number>(setting.min);
    const Number unset = least > 0 && least < step ? 0 : least - step;
    box->setRange(
        usual.is_null() ? unset : least,
        static_cast<Number>(std::min<double>(setting.max, std::numeric_limits<int>::max())));
    box->setSingleStep(step);
    box->setValue(usual.is_null() ? box->minimum() : usual.get<Number>());
    box->setSpecialValueText(setting.whenUnset.empty() ? "" : "Default");
    box->setMinimumWidth(90);
    QObject::connect(box, &Box::valueChanged, box, onChange);
    field.widget = box;
    field.value = [box] { return box->text() == "Default" ? Json() : Json(box->value()); };
}

void makeText(SettingField& field, const std::function<void()>& onChange) {
    const QString label = qt(field.setting->label);
    QLineEdit* line = lineEdit(label, label + ": " + qt(field.setting->whenUnset));
    QPushButton* browse = iconButton("folder", "Choose a file…");
    QObject::connect(browse, &QPushButton::clicked, line, [line, label] {
        askWhatToOpen(line, label, QFileDialog::ExistingFile, {},
                      [line](const Paths& paths) { line->setText(textOfPath(paths[0])); });
    });
    QObject::connect(line, &QLineEdit::textChanged, line, onChange);
    field.widget = panel(row({{line, 1}, browse}, 4));
    browse->setVisible(field.setting->value.type == SettingType::File);
    field.needsCaption = false;
    field.value = [line] {
        const std::string text = line->text().trimmed().toStdString();
        return text.empty() ? Json() : Json(text);
    };
}

}  // namespace

SettingField::SettingField(const Setting& row, const std::function<void()>& onChange)
    : setting(&row) {
    const QString label = qt(row.label);
    if (row.choices != nullptr) {
        QComboBox* box = choiceBox(label, row.choices(), row.textIn({}));
        QObject::connect(box, &QComboBox::currentIndexChanged, box, onChange);
        widget = box;
        value = [box] { return Json(box->currentData().toString().toStdString()); };
    } else if (row.value.type == SettingType::Switch) {
        auto* box = new QCheckBox(label);
        box->setChecked(row.textIn({}) == "on");
        widget = box;
        needsCaption = false;
        value = [box] { return Json(box->isChecked() ? "on" : "off"); };
    } else if (row.value.type == SettingType::Integer) {
        makeNumber(*this, new QSpinBox, 1, onChange);
    } else if (row.value.type == SettingType::Real) {
        auto* box = new QDoubleSpinBox;
        box->setDecimals(6);
        makeNumber(*this, box, row.max / 2000, onChange);
    } else {
        makeText(*this, onChange);
    }
    if (needsCaption) widget->setAccessibleName(label);
    widget->setToolTip(asRichText(qt(row.describe() + '.')));
}

}  // namespace tailscope::ui
