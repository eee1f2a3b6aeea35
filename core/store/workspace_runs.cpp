#include <fmt/format.h>
#include <mutex>
#include <unordered_map>

#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/store/columns.h"
#include "core/store/connection.h"
#include "core/store/workspace.h"

namespace tailscope {
namespace {

/// Decoding is most of the cost of listing runs, which the window does often, so it is cached. The
/// cache is keyed by the stored text itself, and so is never stale.
Run decodeRun(const std::string& description, const std::string& scores) {
    constexpr std::size_t maxCached = 5000;
    static std::mutex mutex;
    static std::unordered_map<std::string, Run> decoded;
    std::string key = description + scores;
    const std::scoped_lock lock(mutex);
    if (const auto known = decoded.find(key); known != decoded.end()) return known->second;
    Run run;
    columns::decode(description, run);
    columns::decode(scores, run.scores);
    if (decoded.size() == maxCached) decoded.erase(decoded.begin());
    return decoded[std::move(key)] = run;
}

/// The runs whose id starts with `prefix`. Curves are most of a run's bytes, and lists need none.
std::vector<Run> readRuns(Connection* database, const std::string& prefix, bool withCurves) {
    std::vector<Run> runs;
    const char* sql =
        "SELECT id, name, number, runs.created, description, scores, "
        "iif(?2, curve, '') FROM runs JOIN versions ON version = versions.key "
        "WHERE id >= ?1 AND id < ?1 || '~' ORDER BY runs.key";
    const std::tuple parameters(prefix, withCurves ? 1 : 0);
    forEachRow(database, sql, parameters, [&](const SQLite::Statement& row) {
        Run& run = runs.emplace_back(
            decodeRun(row.getColumn(4).getString(), row.getColumn(5).getString()));
        run.id = row.getColumn(0).getString();
        run.dataset = {row.getColumn(1).getString(), row.getColumn(2).getInt()};
        run.created = row.getColumn(3).getString();
        columns::decode(row.getColumn(6).getText(), run.curve);
    });
    return runs;
}

void writePredictions(Connection& database, std::int64_t run, Split split,
                      const std::vector<Prediction>& predictions) {
    SQLite::Statement insert(
        database,
        "INSERT INTO predictions (run, split, position, example, program, "
        "slots, intent, confidence, declined, judged_as) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    std::int64_t position = 0;
    for (const Prediction& each : predictions) {
        bindAll(insert, run, static_cast<int>(split), position++, each.id, each.program);
        if (!each.intentOnly) insert.bind(6, columns::encode(each.slots));
        if (!each.missing) insert.bind(7, each.intent);
        if (each.confidence) insert.bind(8, *each.confidence);
        insert.bind(9, each.declined ? 1 : 0);
        insert.bind(10, each.judgedAs);
        insert.exec();
    }
}

}  // namespace

std::vector<Run> Workspace::runs() {
    return readRuns(forReading(), "", false);
}

std::optional<Run> Workspace::findRun(const std::string& id) {
    for (Run& run : readRuns(forReading(), id, true)) {
        if (run.id == id) return std::move(run);
    }
    return std::nullopt;
}

Run Workspace::run(std::string_view id) try {
    std::vector<Run> found;
    if (Connection* database = forReading(); database != nullptr && id == "latest") {
        SQLite::Statement last(*database, "SELECT id FROM runs ORDER BY key DESC LIMIT 1");
        if (last.executeStep()) return run(last.getColumn(0).getString());
    }
    if (!id.empty()) found = readRuns(forReading(), std::string(id), true);
    if (found.size() == 1) return std::move(found.front());
    if (found.empty()) {
        throw InputError(fmt::format(
            "{} has no run '{}'. `tailscope runs` lists those that it has.", path_.string(), id));
    }
    throw InputError(fmt::format("'{}' could be {}. Give more of the id.", id,
                                 listed(transformed(found, &Run::id), "or", 5)));
} catch (const SQLite::Exception& failure) {
    explain(failure, path_);
}

Run Workspace::addRun(Run run, const std::map<Split, std::vector<Prediction>>& predictions,
                      const ModelInspection& analysis) try {
    run.dataset = resolve(run.dataset);
    Connection& database = forWriting();
    SQLite::Transaction transaction = database.beginWrite();
    resolve(run.dataset);  // Again, under the lock.
    SQLite::Statement remove(database, "DELETE FROM runs WHERE id = ?");
    execute(remove, run.id);

    SQLite::Statement insert(
        database,
        "INSERT INTO runs (id, description, scores, curve, analysis, version) "
        "SELECT ?, ?, ?, ?, ?, key FROM versions WHERE name = ? AND number = ? "
        "RETURNING key, created");
    bindAll(insert, run.id, columns::encode(run), columns::encode(run.scores),
            columns::encode(run.curve), columns::encode(analysis), run.dataset.name,
            run.dataset.version);
    insert.executeStep();
    const std::int64_t key = insert.getColumn(0).getInt64();
    run.created = insert.getColumn(1).getString();
    insert.reset();

    for (const auto& [split, ofSplit] : predictions)
        writePredictions(database, key, split, ofSplit);
    transaction.commit();
    return run;
} catch (const SQLite::Exception& failure) {
    explain(failure, path_);
}

void Workspace::relabelRun(const Run& run) {
    executeOnce(forWriting(),
                "UPDATE runs SET description = json_set(description, '$.title', ?, '$.isNamed', "
                "json(?), '$.remark', ?) WHERE id = ?",
                run.title, run.isNamed ? "true" : "false", run.remark, run.id);
}

ModelInspection Workspace::analysis(const std::string& runId) {
    ModelInspection analysis;
    const char* sql = "SELECT analysis FROM runs WHERE id = ?";
    forEachRow(forReading(), sql, std::tie(runId), [&analysis](const SQLite::Statement& row) {
        columns::decode(row.getColumn(0).getText(), analysis);
    });
    return analysis;
}

std::vector<Prediction> Workspace::predictions(const std::string& runId, Split split) {
    std::vector<Prediction> all;
    const char* sql =
        "SELECT example, intent, slots, confidence, program, declined, judged_as FROM predictions "
        "WHERE run = (SELECT key FROM runs WHERE id = ?) AND split = ? ORDER BY position";
    const std::tuple parameters(runId, static_cast<int>(split));
    forEachRow(forReading(), sql, parameters, [&all](const SQLite::Statement& row) {
        Prediction& prediction = all.emplace_back();
        prediction.id = row.getColumn(0).getString();
        prediction.missing = row.isColumnNull(1);
        prediction.intent = row.getColumn(1).getString();
        prediction.intentOnly = row.isColumnNull(2);
        columns::decode(row.getColumn(2).getText(), prediction.slots);
        if (!row.isColumnNull(3)) prediction.confidence = row.getColumn(3).getDouble();
        prediction.program = row.getColumn(4).getString();
        prediction.declined = row.getColumn(5).getInt() != 0;
        prediction.judgedAs = row.getColumn(6).getString();
    });
    return all;
}

}  // namespace tailscope
