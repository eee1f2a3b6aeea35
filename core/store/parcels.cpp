#include "core/store/parcels.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/store/columns.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

/// CBOR takes any bytes as a string.
void write(const fs::path& path, const json& parcel) {
    writeFile(path, [&parcel](std::ostream& out) { json::to_cbor(parcel, out); });
}

template <typename Unpack>
auto read(const fs::path& path, const Unpack& unpack) try {
    return unpack(json::from_cbor(readFile(path)));
} catch (const json::exception&) {
    throw Error(fmt::format("{} is damaged.", path.string()));
}

template <typename Value>
Value decoded(const json& column, Value value = {}) {
    columns::decode(column.get_ref<const std::string&>(), value);
    return value;
}

}  // namespace

void writeParcel(const fs::path& path, const Dataset& dataset) {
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

Dataset readDatasetParcel(const fs::path& path) {
    Dataset dataset = read(path, [](const json& parcel) {
        Dataset unpacked{{parcel.at("name"), parcel.at("version")},
                         parcel.at("hash"),
                         decoded<DatasetTraits>(parcel.at("traits"))};
        for (const json& row : parcel.at("rows")) {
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

void writeParcel(const fs::path& path, const RunParcel& parcel) {
    json rows = json::array();
    for (const auto& [split, predictions] : parcel.predictions) {
        for (const Prediction& each : predictions) {
            rows.push_back({split, each.id, each.intent, columns::encode(each.slots),
                            each.confidence ? json(*each.confidence) : json(), each.program,
                            each.missing, each.intentOnly});
        }
    }
    const Run& run = parcel.run;
    write(path, {{"id", run.id},
                 {"name", run.dataset.name},
                 {"version", run.dataset.version},
                 {"hash", parcel.datasetHash},
                 {"description", columns::encode(run)},
                 {"scores", columns::encode(run.scores)},
                 {"curve", columns::encode(run.curve)},
                 {"analysis", columns::encode(parcel.analysis)},
                 {"predictions", std::move(rows)}});
}

RunParcel readRunParcel(const fs::path& path) {
    return read(path, [](const json& packed) {
        RunParcel parcel{.run = decoded<Run>(packed.at("description")),
                         .datasetHash = packed.at("hash"),
                         .analysis = decoded<Analysis>(packed.at("analysis"))};
        Run& run = parcel.run;
        run.id = packed.at("id");
        run.dataset = {packed.at("name"), packed.at("version")};
        run.scores = decoded<decltype(run.scores)>(packed.at("scores"));
        run.curve = decoded<Curve>(packed.at("curve"));
        for (const json& row : packed.at("predictions")) {
            parcel.predictions[row.at(0)].push_back(
                {row.at(1), row.at(2), decoded<std::vector<Slot>>(row.at(3)),
                 row.at(4).is_null() ? std::nullopt : std::optional(row.at(4).get<double>()),
                 row.at(5), row.at(6), row.at(7)});
        }
        return parcel;
    });
}

}  // namespace tailscope
