#include "ui/pages/compare/compare_page.h"
#include "ui/pages/data/data_page.h"
#include "ui/pages/findings/findings_page.h"
#include "ui/pages/masks/masks_page.h"
#include "ui/pages/page.h"
#include "ui/pages/programs/programs_page.h"
#include "ui/pages/review/review_page.h"
#include "ui/pages/segments/segments_page.h"
#include "ui/pages/signal/signal_page.h"
#include "ui/pages/start_page.h"
#include "ui/pages/traffic/traffic_page.h"
#include "ui/pages/train/train_page.h"

namespace tailscope::ui {
namespace {

template <typename Kind>
Page* make(Shell& shell) {
    return new Kind(shell);
}

}  // namespace

std::vector<PageInfo> pageTable() {
    return {
        {"Start", "start", "Ctrl+1", make<StartPage>},
        {"Findings", "findings", "Ctrl+0", make<FindingsPage>},
        {"Data", "data", "Ctrl+2", make<DataPage>},
        {"Train", "train", "Ctrl+3", make<TrainPage>},
        {"Segments", "segments", "Ctrl+4", make<SegmentsPage>},
        {"Masks", "masks", "Ctrl+5", make<MasksPage>, MasksPage::isOffered},
        {"Signal", "signal", "Ctrl+6", make<SignalPage>},
        {"Traffic", "traffic", "Ctrl+T", make<TrafficPage>},
        {"Review", "review", "Ctrl+7", make<ReviewPage>},
        {"Programs", "programs", "Ctrl+8", make<ProgramsPage>, ProgramsPage::isOffered},
        {"Compare", "compare", "Ctrl+9", make<ComparePage>},
    };
}

}  // namespace tailscope::ui
