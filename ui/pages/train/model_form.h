#pragma once

#include <QWidget>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/learn/spec/run_spec.h"
#include "ui/jobs/requests.h"
#include "ui/widgets/open_choice.h"
#include "ui/widgets/parts.h"

class QRadioButton;

namespace tailscope {
struct EncoderCost;
}

namespace tailscope::ui {

class Shell;
struct LoadedDataset;

/// Chooses the model to train: Instant, Balanced or Best, a parser for programs, or any named
/// encoder. Each option shows its download size and its training time on the selected data set.
class ModelForm : public QWidget {
public:
    /// `settings` returns the complete spec of the run, for estimating its time.
    ModelForm(Shell& shell, std::function<RunSpec()> settings);

    /// Widgets that the caller places under "Advanced".
    [[nodiscard]] QWidget* otherModel() const { return otherRow_; }
    [[nodiscard]] std::vector<QWidget*> fields() const;

    /// Sets the parser, encoder, tune, precision and device.
    void fill(RunSpec& spec) const;

    /// Updates the time estimates. Call it when the data or a setting changes.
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
    void followData(const LoadedDataset& data);
    void followOther();
    void followChoice();
    void present(const std::vector<EncoderCost>& costs, const QString& untimed);

    Shell& shell_;
    std::function<RunSpec()> settings_;
    std::vector<Option> options_;  ///< The last one is "Other model".
    OpenChoice* other_ = new OpenChoice("Other model", "Another model's name");
    QWidget* otherRow_ = nullptr;
    QComboBox* tune_;
    QComboBox* precision_;
    QComboBox* device_;
    QLabel* problem_ = paragraph({}, "badge");
    Requests* requests_ = new Requests(this);
    std::shared_ptr<Timings> timings_;
    bool parses_ = false;
    bool hasVectors_ = false;
    bool isEnglish_ = true;
    bool isTimed_ = false;
};

}  // namespace tailscope::ui
