#include <iostream>

#include "core/workbench/datasets.h"
#include "core/workbench/runs.h"

int main() try {
    using namespace tailscope;
    Workspace workspace("outside.tailscope");
    const DatasetPtr sample = fetchDataset(workspace, "sample");
    const Run run = trainRun(workspace, {.dataset = sample->ref, .spec = {.epochs = 1}});
    const Reading reading = loadPredictor(workspace, run).read({"set an alarm for 7 am"}).front();
    std::cout << reading.intents.front().intent << '\n';
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
