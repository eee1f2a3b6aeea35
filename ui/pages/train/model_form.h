#pragma once

#include <QWidget>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/learn/spec/run_spec.h"

class QComboBox;
class QLabel;
class QRadioButton;

namespace tailscope {
struct EncoderCost;
}

namespace tailscope::ui {

class OpenChoice;
class Requests;
class Shell;

/// Instant, Balanced and Best, or for programs the two parsers; and any other encoder that is
/// named. Each has its download and its time on the selected data set.
class ModelForm : public QWidget {
public:
    /// `settings` gives the whole of the run that is asked for.
    ModelForm(Shell& shell, std::function<RunSpec()> settings);

    /// These go behind "Advanced".
    [[nodiscard]] QWidget* otherModel() const { return otherRow_; }
    [[nodiscard]] std::vector<QWidget*> fields() const;

    /// Sets the parser, encoder, tune, precision and device.
    void fill(RunSpec& spec) const;

    /// Call it when the data or a setting has changed.
    void estimate();

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Option {
        std::string encoder;
        std::string parser;
        QRadioButton* radio = nullptr;
        QLabel* cost = nullptr;
        QWidget* whole = nullptr;
    };
    struct Timings;

    void addOption(const Choice& choice, std::string encoder, std::string parser = {});
    [[nodiscard]] std::vector<const Option*> offered() const;
    void fill(RunSpec& spec, const Option& option) const;
    void followData();
    void followOther();
    void followChoice();
    void present(const std::vector<EncoderCost>& costs, const QString& untimed);

    Shell& shell_;
    std::function<RunSpec()> settings_;
    std::vector<Option> options_;  ///< The last is the other model.
    OpenChoice* other_;
    QWidget* otherRow_ = nullptr;
    QComboBox* tune_;
    QComboBox* precision_;
    QComboBox* device_;
    QLabel* problem_;
    Requests* requests_;
    std::shared_ptr<Timings> timings_;
    bool parses_ = false;
    bool isTimed_ = false;
};

}  // namespace tailscope::ui
