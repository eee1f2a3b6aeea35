#include <algorithm>
#include <fmt/format.h>
#include <limits>

#include "core/base/ranges.h"
#include "core/store/columns.h"
#include "core/store/connection.h"
#include "core/store/workspace.h"

namespace tailscope {
namespace {

void removeUnlistedExamples(Connection& database) {
    columns::Ranges listed;
    for (SQLite::Statement version(database, "SELECT ranges FROM versions");
         version.executeStep();) {
        columns::Ranges ranges;
        columns::decode(version.getColumn(0).getText(), ranges);
        listed.insert(listed.end(), ranges.begin(), ranges.end());
    }
    std::ranges::sort(listed);
    listed.emplace_back(std::numeric_limits<std::int64_t>::max(), 0);
    SQLite::Statement remove(database, "DELETE FROM examples WHERE key > ? AND key < ?");
    std::int64_t covered = 0;
    for (const auto& [first, last] : listed) {
        if (first > covered + 1) execute(remove, covered, first);
        covered = std::max(covered, last);
    }
}

void runForEach(Connection& database, const char* sql, const std::vector<std::string>& ids) try {
    SQLite::Transaction transaction = database.beginWrite();
    SQLite::Statement statement(database, sql);
    for (const std::string& id : ids) execute(statement, id);
    transaction.commit();
} catch (const SQLite::Exception& failure) {
    explain(failure, database.path());
}

}  // namespace

void Workspace::removeVersions(const std::vector<DatasetRef>& refs) try {
    if (refs.empty()) return;
    Connection& database = forWriting();
    SQLite::Transaction transaction = database.beginWrite();
    for (const char* sql : {"DELETE FROM runs WHERE version IN (SELECT key FROM versions WHERE "
                            "name = ? AND number = ?)",
                            "DELETE FROM versions WHERE name = ? AND number = ?"}) {
        SQLite::Statement remove(database, sql);
        for (const DatasetRef& ref : refs) execute(remove, ref.name, ref.version);
    }
    for (const char* table : {"decisions", "triggers", "slices"}) {
        database.exec(
            fmt::format("DELETE FROM {} WHERE dataset NOT IN (SELECT name FROM versions)", table));
    }
    removeUnlistedExamples(database);
    transaction.commit();
} catch (const SQLite::Exception& failure) {
    explain(failure, path_);
}

void Workspace::replaceTraits(const DatasetRef& ref, const DatasetTraits& traits) {
    executeOnce(forWriting(), "UPDATE versions SET traits = ? WHERE name = ? AND number = ?",
                columns::encode(traits), ref.name, ref.version);
}

void Workspace::removeDecisions(const std::vector<Decision>& decisions) {
    const auto keys =
        transformed(decisions, [](const Decision& each) { return std::to_string(each.key); });
    if (!keys.empty()) runForEach(forWriting(), "DELETE FROM decisions WHERE key = ?", keys);
}

void Workspace::removeRuns(const std::vector<std::string>& ids) {
    if (!ids.empty()) runForEach(forWriting(), "DELETE FROM runs WHERE id = ?", ids);
}

void Workspace::forgetWeights(const std::vector<std::string>& ids) {
    if (ids.empty()) return;
    runForEach(forWriting(),
               "UPDATE runs SET description = json_set(description, '$.weights', '') WHERE id = ?",
               ids);
}

void Workspace::removeBackups() const {
    std::error_code ignored;
    for (std::size_t format = 1; format < migrations().size(); ++format)
        std::filesystem::remove(backupOf(path_, format), ignored);
}

void Workspace::compact(bool rewrite) try {
    Connection* database = forReading();
    if (database == nullptr) return;
    // VACUUM needs room for a copy of the file, which a nearly full disk may not have.
    if (!rewrite || database->tryExec("VACUUM") != SQLite::OK)
        database->exec("PRAGMA incremental_vacuum");
    database->exec("PRAGMA wal_checkpoint(TRUNCATE)");
} catch (const SQLite::Exception& failure) {
    explain(failure, path_);
}

}  // namespace tailscope
