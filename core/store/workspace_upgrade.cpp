#include <ranges>

#include "core/data/merge.h"
#include "core/store/columns.h"
#include "core/store/connection.h"
#include "core/store/workspace.h"

namespace tailscope {
namespace {

/// Format 1 did not record a review's edits. They are recovered as the differences made by the
/// review versions since the last import.
void recoverEdits(Workspace& workspace) {
    std::map<std::string, Dataset> latest;
    for (const DatasetVersion& version : workspace.versions()) {
        const bool isReview = version.note.starts_with("Review: ");
        const auto before = latest.find(version.ref.name);
        const bool carries = before != latest.end() && !version.note.starts_with("Updated from ") &&
                             (isReview || !before->second.traits.edits.empty());
        Dataset dataset = *workspace.dataset(version.ref);
        if (carries && dataset.traits.edits.empty()) {
            dataset.traits.edits = before->second.traits.edits;
            if (isReview) recordEdits(before->second, dataset);
            workspace.replaceTraits(version.ref, dataset.traits);
        }
        latest[version.ref.name] = std::move(dataset);
    }
}

}  // namespace

void Workspace::finishUpgrade() {
    Connection& database = *connection_;
    const char* isOutdated = "SELECT EXISTS (SELECT 1 FROM outdated)";
    if (database.execAndGet(isOutdated).getInt() == 0 || !database.isWritable()) return;
    SQLite::Transaction transaction = database.beginWrite();
    if (database.execAndGet(isOutdated).getInt() == 0) return;  // Another process did it first.
    recoverEdits(*this);
    SQLite::Statement update(database, "UPDATE runs SET description = ?, scores = ? WHERE id = ?");
    DatasetPtr data;
    for (Run& run : runs()) {
        if (!data || data->ref != run.dataset) data = dataset(run.dataset);
        std::map<Split, std::vector<Prediction>> all;
        for (const Split split : std::views::keys(run.scores))
            all[split] = predictions(run.id, split);
        run.score(data, all);
        execute(update, columns::encode(run), columns::encode(run.scores), run.id);
    }
    database.exec("DELETE FROM outdated");
    transaction.commit();
}

}  // namespace tailscope
