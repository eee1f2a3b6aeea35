#include "core/store/bundles.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/store/columns.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

/// CBOR is used because its strings can hold any bytes.
void write(const fs::path& path, const json& bundle) {
    writeFile(path, [&bundle](std::ostream& out) { json::to_cbor(bundle, out); });
}

template <typename Unpack>
auto read(const fs::path& path, const Unpack& unpack) try {
    return unpack(json::from_cbor(readFile(path)));
} catch (const json::exception&) {
    throw Error(fmt::format("{} is damaged.", path.string()));
}

template <typename Value>
Value decoded(const json& column) {
    Value value{};
    columns::decode(column.get_ref<const std::string&>(), value);
    return value;
}

}  // namespace

void writeBundle(const fs::path& path, const Dataset& dataset) {
    json rows = json::array();
    for (const Example& row : dataset.examples) {
        rows.push_back({row.id, row.text, row.intent, columns::encode(row.slots), row.split,
                        row.segment, row.count, columns::encode(row.context), row.program,
                        row.extra});
    }
    write(path, {{"name", dataset.ref.name},
                 {"version", dataset.ref.version},
                 {"hash", dataset.hash},
                 {"traits", columns::encode(dataset.traits)},
                 {"rows", std::move(rows)}});
}

Dataset readDatasetBundle(const fs::path& path) {
    Dataset dataset = read(path, [](const json& bundle) {
        Dataset unpacked{{bundle.at("name"), bundle.at("version")},
                         bundle.at("hash"),
                         decoded<DatasetTraits>(bundle.at("traits"))};
        for (const json& row : bundle.at("rows")) {
            unpacked.examples.push_back(
                {row.at(0), row.at(1), row.at(2), decoded<std::vector<Slot>>(row.at(3)), row.at(4),
                 row.at(5), row.at(6), decoded<std::vector<Turn>>(row.at(7)), row.at(8),
                 row.at(9)});
        }
        return unpacked;
    });
    if (contentHash(dataset) != dataset.hash)
        throw Error(fmt::format("{} is damaged.", path.string()));
    return dataset;
}

void writeBundle(const fs::path& path, const RunBundle& bundle) {
    json rows = json::array();
    for (const auto& [split, predictions] : bundle.predictions) {
        for (const Prediction& each : predictions) {
            rows.push_back({split, each.id, each.intent, columns::encode(each.slots),
                            each.confidence ? json(*each.confidence) : json(), each.program,
                            each.missing, each.intentOnly});
        }
    }
    const Run& run = bundle.run;
    write(path, {{"id", run.id},
                 {"name", run.dataset.name},
                 {"version", run.dataset.version},
                 {"hash", bundle.datasetHash},
                 {"description", columns::encode(run)},
                 {"scores", columns::encode(run.scores)},
                 {"curve", columns::encode(run.curve)},
                 {"analysis", columns::encode(bundle.analysis)},
                 {"predictions", std::move(rows)}});
}

RunBundle readRunBundle(const fs::path& path) {
    return read(path, [](const json& packed) {
        RunBundle bundle{.run = decoded<Run>(packed.at("description")),
                         .datasetHash = packed.at("hash"),
                         .analysis = decoded<ModelInspection>(packed.at("analysis"))};
        Run& run = bundle.run;
        run.id = packed.at("id");
        run.dataset = {packed.at("name"), packed.at("version")};
        run.scores = decoded<decltype(run.scores)>(packed.at("scores"));
        run.curve = decoded<Curve>(packed.at("curve"));
        for (const json& row : packed.at("predictions")) {
            bundle.predictions[row.at(0)].push_back(
                {row.at(1), row.at(2), decoded<std::vector<Slot>>(row.at(3)),
                 row.at(4).is_null() ? std::nullopt : std::optional(row.at(4).get<double>()),
                 row.at(5), row.at(6), row.at(7)});
        }
        return bundle;
    });
}

}  // namespace tailscope
