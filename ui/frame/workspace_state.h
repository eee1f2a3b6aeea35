#pragma once

#include <QObject>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/dilution/symbol.h"
#include "core/data/profile.h"
#include "core/data/slice.h"
#include "core/store/workspace.h"
#include "ui/jobs/requests.h"

namespace tailscope::ui {

/// A data set with the facts about it that take a pass over its rows.
struct LoadedDataset {
    DatasetPtr dataset;
    Profile profile;
    bool hasSlots = false;
    bool hasSegments = false;
    bool hasPrograms = false;

    /// It has programs and no intents, so what learns from it is a parser.
    [[nodiscard]] bool isForParsers() const { return hasPrograms && profile.intents.empty(); }
};

/// The open workspace, and the data set and run that every page shares. It is read on a worker, so
/// a change shows only when `changed` is emitted.
class WorkspaceState : public QObject {
    Q_OBJECT

public:
    explicit WorkspaceState(const std::filesystem::path& path);

    /// A file that cannot be read leaves the present workspace open.
    void open(const std::filesystem::path& path);

    /// Reads the lists again and selects these. With no run named, the selected one stays if it
    /// belongs to the data set, and otherwise the data set's newest is taken.
    void select(const DatasetRef& dataset, const std::string& runId = {});
    void reload();

    [[nodiscard]] const std::filesystem::path& path() const { return now_.path; }
    [[nodiscard]] const std::vector<DatasetVersion>& versions() const { return now_.versions; }

    /// Those of every data set, oldest first, without the what-if runs: a study makes hundreds, and
    /// they mean something only as a curve.
    [[nodiscard]] const std::vector<Run>& runs() const { return *now_.runs; }

    /// Null in an empty workspace.
    [[nodiscard]] const std::shared_ptr<const LoadedDataset>& data() const { return now_.data; }

    /// Of the selected data set. After saving one, call `reload`.
    [[nodiscard]] const std::vector<Slice>& slices() const { return now_.slices; }

    /// One of the selected data set's, or null when it has none.
    [[nodiscard]] const Run* run() const;

    /// The symbol that the pages are about. It lasts while the data set's name does,
    /// so the selected version may lack it.
    [[nodiscard]] const std::optional<Symbol>& symbol() const { return symbol_; }
    void setSymbol(std::optional<Symbol> symbol);

    [[nodiscard]] bool isLoading() const { return requests_.isPending(); }

Q_SIGNALS:
    void changed();
    void symbolChanged();
    /// In place of `changed`, when a reload finds nothing new but what-if runs.
    void whatIfsChanged();
    void loadingChanged();
    void failed(const QString& message);

private:
    struct Selection {
        std::filesystem::path path;
        DatasetRef dataset;
        std::string runId;

        bool operator==(const Selection&) const = default;
    };
    struct Snapshot : Selection {
        std::vector<DatasetVersion> versions;
        std::shared_ptr<const std::vector<Run>> runs = std::make_shared<const std::vector<Run>>();
        std::size_t whatIfs = 0;
        std::vector<Slice> slices;
        std::shared_ptr<const LoadedDataset> data;
    };

    static Snapshot read(const Selection& wanted, const Snapshot& before);
    void load(Selection wanted);

    Snapshot now_;
    Selection wanted_;
    std::optional<Symbol> symbol_;
    bool justOpened_ = false;
    Requests requests_;
};

}  // namespace tailscope::ui
