#include "core/workbench/cluster/job_folder.h"

#include <algorithm>
#include <fmt/format.h>
#include <fstream>

#include <nlohmann/json.hpp>

#include "core/base/failure.h"
#include "core/base/files.h"
#include "core/base/folder_lock.h"
#include "core/base/hash.h"
#include "core/hub/models.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/learn/spec/resolve.h"
#include "core/learn/train/model_folders.h"

namespace tailscope {

namespace fs = std::filesystem;

// NOLINTBEGIN(readability-identifier-naming, misc-use-internal-linkage): the library's names.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SlurmSettings, partition, account, time, memory,
                                                gpus, throttle, arrayLimit, options, setup)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(RunFiles, encoder, vectors)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(JobRecord::Entry, id, title, isCollected, files,
                                                awaitsRoom)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(JobRecord::Array, name, runs, cluster)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(JobRecord, study, slurm, runs, arrays)
// NOLINTEND(readability-identifier-naming, misc-use-internal-linkage)

namespace {

constexpr auto recordName = "study.json";

fs::path rootOf(const Workspace& workspace) {
    return workspace.path().string() + ".slurm";
}

/// A name that had to be changed gets a hash, so that two studies never share a folder.
std::string folderNameOf(const std::string& study) {
    std::string name = study.substr(0, 40);
    std::ranges::replace_if(
        name,
        [](unsigned char letter) {
            return letter > 127 || (std::isalnum(letter) == 0 && letter != '-');
        },
        '_');
    return name == study && !name.empty() ? name : name + '.' + sha256(study).substr(0, 6);
}

void copyFile(const fs::path& from, const fs::path& to) {
    std::ifstream in(from, std::ios::binary);
    if (!in) throw Error(fmt::format("Cannot read {}.", from.string()));
    writeFile(to, [&in](std::ostream& out) { out << in.rdbuf(); });
}

}  // namespace

JobFolder::JobFolder(const Workspace& workspace, const std::string& study)
    : JobFolder(rootOf(workspace) / folderNameOf(study)) {}

std::vector<JobFolder> JobFolder::allOf(const Workspace& workspace) {
    std::vector<JobFolder> all;
    std::error_code ignored;
    for (const fs::path& path : fs::directory_iterator(rootOf(workspace), ignored)) {
        if (const JobFolder folder(path); folder.hasRecord()) all.push_back(folder);
    }
    std::ranges::sort(all, {}, &JobFolder::path);
    return all;
}

fs::path JobFolder::log(const std::string& array, std::size_t task) const {
    return script(array).replace_filename(fmt::format("{}-{}.log", array, task));
}

bool JobFolder::hasRecord() const {
    return fs::exists(path_ / recordName);
}

JobRecord JobFolder::record() const try {
    return hasRecord() ? nlohmann::json::parse(readFile(path_ / recordName)).get<JobRecord>()
                       : JobRecord();
} catch (const nlohmann::json::exception&) {
    throw Error(
        fmt::format("{} is damaged. Delete it, and submit the study again; finished runs are kept.",
                    (path_ / recordName).string()));
}

void JobFolder::write(const JobRecord& record) const {
    writeFile(path_ / recordName,
              nlohmann::json(record).dump(1, ' ', false, nlohmann::json::error_handler_t::replace));
}

JobRecord::Entry JobFolder::stage(const ResolvedSpec& spec, const Dataset& dataset,
                                  bool keepWeights) const {
    if (!spec.model.empty())
        throw InputError("A model file runs only on this machine. Run this study without Slurm.");
    const RunBundle bundle = prepareRun(spec, dataset, keepWeights);
    JobRecord::Entry entry{bundle.run.id, bundle.run.title};
    if (!fs::exists(data(dataset.hash))) writeBundle(data(dataset.hash), dataset);
    if (isPretrained(spec.encoder)) {
        const fs::path model = fetchModel(spec.encoder);
        entry.files.encoder = "encoder-" + fingerprintOf(model);
        copyModel(model, inputs() / entry.files.encoder);
    }
    if (!spec.vectors.empty()) {
        // Keeps the file's name, whose extension says how it is compressed.
        const std::string print =
            sha256(spec.vectors + filesFingerprint({.vectors = spec.vectors}));
        entry.files.vectors =
            print.substr(0, 16) + '-' + fs::path(spec.vectors).filename().string();
        if (!fs::exists(inputs() / entry.files.vectors))
            copyFile(spec.vectors, inputs() / entry.files.vectors);
    }
    writeBundle(order(entry.id), bundle);
    return entry;
}

void JobFolder::train(const std::string& id, const Task& task) const {
    const JobRecord study = record();
    const auto entry = std::ranges::find(study.runs, id, &JobRecord::Entry::id);
    if (entry == study.runs.end())
        throw InputError(fmt::format("{} has no run {} to train.", path_.string(), id));
    if (entry->isCollected || fs::exists(result(id))) return;
    try {
        fs::remove(error(id));
        const FolderLock lock(checkpointsOf(models(), id), task);
        RunFiles files = entry->files;
        for (std::string* name : {&files.encoder, &files.vectors}) {
            if (!name->empty()) *name = inputs() / *name;
        }
        const RunBundle bundle = readRunBundle(order(id));
        const auto dataset =
            std::make_shared<const Dataset>(readDatasetBundle(data(bundle.datasetHash)));
        writeBundle(result(id), executeRun(bundle, dataset, models(), files, {}, task));
        fs::remove_all(checkpointsOf(models(), id));
    } catch (const Stopped&) {
        writeFile(error(id), "Cancelled, or out of time. It will go on from its checkpoint.");
        throw;
    } catch (const std::exception& failure) {
        writeFile(error(id), describeFailure(failure));
        throw;
    }
}

void JobFolder::collect(const std::string& id, Workspace& workspace) const {
    RunBundle bundle;
    try {
        bundle = readRunBundle(result(id));
    } catch (const Error& damage) {
        // The run then counts as failed, and can be submitted again.
        writeFile(error(id), damage.what());
        fs::rename(result(id), result(id).string() + ".damaged");
        throw;
    }
    const fs::path weights = models() / bundle.run.weights;
    const fs::path home = workspace.makeModelsFolder();
    // Protects the weights from deletion until a stored run refers to them.
    const FolderLock lock(checkpointsOf(home, id), {});
    if (!bundle.run.weights.empty()) {
        if (const fs::path encoder = pretrainedFolderOf(weights); !encoder.empty())
            copyModel(encoder, home / encoder.filename());
        copyFile(weights, home / bundle.run.weights);
    }
    // The same run may have been trained here meanwhile, with weights that this one lacks.
    if (!bundle.run.weights.empty() || !workspace.findRun(id)) storeRun(workspace, bundle);
}

void JobFolder::clear(const std::string& id) const {
    for (const fs::path& file :
         {order(id), result(id), error(id), gone(id), models() / (id + ".safetensors")})
        fs::remove(file);
}

}  // namespace tailscope
