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

/// A data set, with cached facts that take a pass over its rows to compute.
struct LoadedDataset {
    DatasetPtr dataset;
    Profile profile;
    bool hasSlots = false;
    bool hasSegments = false;
    bool hasPrograms = false;
    bool isEnglish = true;
    bool hasVectors = false;

    /// Whether it has programs and no intents, and so trains a parser.
    [[nodiscard]] bool isForParsers() const { return hasPrograms && profile.intents.empty(); }
};

/// The open workspace, and the data set and run that all pages share. Loading is asynchronous: the
/// accessors return the old values until `changed` is emitted.
class WorkspaceState : public QObject {
    Q_OBJECT

public:
    explicit WorkspaceState(const std::filesystem::path& path);

    /// If the file cannot be read, the current workspace stays open.
    void open(const std::filesystem::path& path);

    /// Reloads the workspace and selects the data set and run. If `runId` is empty, keeps the
    /// selected run if it belongs to the data set, and otherwise selects the data set's newest.
    void select(const DatasetRef& dataset, const std::string& runId = {});
    void reload();

    [[nodiscard]] const std::filesystem::path& path() const { return current_.path; }
    [[nodiscard]] const std::vector<DatasetVersion>& versions() const { return current_.versions; }

    /// The latest version of each log, or of each other data set. The newest comes first.
    [[nodiscard]] const std::vector<DatasetRef>& logs() const { return current_.logs; }
    [[nodiscard]] const std::vector<DatasetRef>& labelled() const { return current_.labelled; }

    /// The runs of all data sets, oldest first. Excludes what-if runs, of which a study makes
    /// hundreds that are only useful as points on a curve.
    [[nodiscard]] const std::vector<Run>& runs() const { return *current_.runs; }

    /// Null in an empty workspace.
    [[nodiscard]] const std::shared_ptr<const LoadedDataset>& data() const { return current_.data; }

    /// The selected data set's slices. Call `reload` after saving one.
    [[nodiscard]] const std::vector<Slice>& slices() const { return current_.slices; }

    /// The selected run. Null if the selected data set has no runs.
    [[nodiscard]] const Run* run() const;

    /// The selected intent, slot type or function. It is kept across versions of a data set, so the
    /// selected version may not contain it.
    [[nodiscard]] const std::optional<Symbol>& symbol() const { return symbol_; }
    void setSymbol(std::optional<Symbol> symbol);

    [[nodiscard]] bool isLoading() const { return requests_.isPending(); }

Q_SIGNALS:
    void changed();
    void symbolChanged();
    /// Emitted instead of `changed` when only the what-if runs have changed.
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
        std::vector<DatasetRef> logs;
        std::vector<DatasetRef> labelled;
        std::size_t whatIfs = 0;
        std::vector<Slice> slices;
        std::shared_ptr<const LoadedDataset> data;
    };

    static Snapshot read(const Selection& wanted, const Snapshot& before);
    void load(Selection wanted);

    Snapshot current_;
    Selection wanted_;
    std::optional<Symbol> symbol_;
    bool justOpened_ = false;
    Requests requests_;
};

}  // namespace tailscope::ui
