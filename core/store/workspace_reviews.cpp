#include <ranges>

#include "core/base/wording.h"
#include "core/store/columns.h"
#include "core/store/connection.h"
#include "core/store/workspace.h"

namespace tailscope {

std::vector<Decision> Workspace::decisions(const std::string& dataset) {
    std::vector<Decision> all;
    const char* sql =
        "SELECT action, subject, text, intent, slots, who, created, key, batch, "
        "applied, program, for_training FROM decisions WHERE dataset = ? ORDER BY key";
    forEachRow(forReading(), sql, std::tie(dataset), [&all](const SQLite::Statement& row) {
        all.push_back({.action = static_cast<Decision::Action>(row.getColumn(0).getInt()),
                       .subject = row.getColumn(1).getString(),
                       .text = row.getColumn(2).getString(),
                       .intent = row.getColumn(3).getString(),
                       .program = row.getColumn(10).getString(),
                       .who = row.getColumn(5).getString(),
                       .forTraining = row.getColumn(11).getInt() != 0,
                       .when = row.getColumn(6).getString(),
                       .key = row.getColumn(7).getInt64(),
                       .batch = row.getColumn(8).getInt64(),
                       .applied = row.getColumn(9).getInt() != 0});
        columns::decode(row.getColumn(4).getText(), all.back().slots);
    });
    return all;
}

void Workspace::writeDecisions(const std::string& dataset, const std::vector<Decision>& decisions,
                               bool applied) {
    Connection& database = forWriting();
    const std::int64_t batch =
        database.execAndGet("SELECT ifnull(max(key), 0) + 1 FROM decisions").getInt64();
    SQLite::Statement insert(
        database,
        "INSERT INTO decisions (dataset, batch, action, subject, text, intent, "
        "slots, program, who, applied, for_training) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    SQLite::Statement mark(database,
                           "UPDATE decisions SET applied = 1 WHERE key = ? AND NOT applied");
    for (const Decision& each : decisions) {
        if (applied && each.key != 0) {
            if (execute(mark, each.key) == 1) continue;
            throw InputError(
                "A decision was undone or applied elsewhere in the meantime. Nothing was changed; "
                "apply again.");
        }
        execute(insert, dataset, batch, static_cast<int>(each.action), each.subject, each.text,
                each.intent, columns::encode(each.slots), each.program, each.who, applied ? 1 : 0,
                each.forTraining ? 1 : 0);
    }
}

void Workspace::addDecisions(const std::string& dataset,
                             const std::vector<Decision>& decisions) try {
    SQLite::Transaction transaction = forWriting().beginWrite();
    writeDecisions(dataset, decisions, false);
    transaction.commit();
} catch (const SQLite::Exception& failure) {
    explain(failure, path_);
}

void Workspace::markApplied(const std::string& dataset,
                            const std::vector<Decision>& decisions) try {
    SQLite::Transaction transaction = forWriting().beginWrite();
    writeDecisions(dataset, decisions, true);
    transaction.commit();
} catch (const SQLite::Exception& failure) {
    explain(failure, path_);
}

std::optional<std::vector<std::string>> Workspace::savedTriggers(const std::string& dataset,
                                                                 const std::string& symbol) {
    std::optional<std::vector<std::string>> triggers;
    const char* sql = "SELECT words FROM triggers WHERE dataset = ? AND symbol = ?";
    forEachRow(forReading(), sql, std::tie(dataset, symbol), [&](const SQLite::Statement& row) {
        triggers.emplace();
        for (const auto word : std::views::split(row.getColumn(0).getString(), ','))
            triggers->emplace_back(word.begin(), word.end());
    });
    return triggers;
}

void Workspace::saveTriggers(const std::string& dataset, const std::string& symbol,
                             const std::optional<std::vector<std::string>>& triggers) {
    if (triggers) {
        executeOnce(forWriting(), "INSERT OR REPLACE INTO triggers VALUES (?, ?, ?)", dataset,
                    symbol, joined(*triggers, ","));
    } else {
        executeOnce(forWriting(), "DELETE FROM triggers WHERE dataset = ? AND symbol = ?", dataset,
                    symbol);
    }
}

}  // namespace tailscope
