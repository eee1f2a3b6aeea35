#include "core/store/columns.h"
#include "core/store/connection.h"
#include "core/store/workspace.h"

namespace tailscope {

std::vector<Slice> Workspace::slices(const std::string& dataset) {
    std::vector<Slice> all;
    const char* sql = "SELECT conditions FROM slices WHERE dataset = ? ORDER BY name";
    forEachRow(forReading(), sql, std::tie(dataset), [&all](const SQLite::Statement& row) {
        columns::decode(row.getColumn(0).getText(), all.emplace_back());
    });
    return all;
}

void Workspace::saveSlice(const std::string& dataset, const Slice& slice) {
    executeOnce(forWriting(), "INSERT OR REPLACE INTO slices VALUES (?, ?, ?)", dataset, slice.name,
                columns::encode(slice));
}

bool Workspace::removeSlice(const std::string& dataset, const std::string& name) {
    if (forReading() == nullptr) return false;
    const char* sql = "DELETE FROM slices WHERE dataset = ? AND name = ?";
    return executeOnce(forWriting(), sql, dataset, name) > 0;
}

}  // namespace tailscope
