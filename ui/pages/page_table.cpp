#include "ui/pages/compare/compare_page.h"
#include "ui/pages/data/data_page.h"
#include "ui/pages/masks/masks_page.h"
#include "ui/pages/page.h"
#include "ui/pages/programs/programs_page.h"
#include "ui/pages/review/review_page.h"
#include "ui/pages/segments/segments_page.h"
#include "ui/pages/signal/signal_page.h"
#include "ui/pages/start_page.h"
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
        {"Start", "start", make<StartPage>},
        {"Data", "data", make<DataPage>},
        {"Train", "train", make<TrainPage>},
        {"Segments", "segments", make<SegmentsPage>},
        {"Masks", "masks", make<MasksPage>, MasksPage::isOffered},
        {"Signal", "signal", make<SignalPage>},
        {"Review", "review", make<ReviewPage>},
        {"Programs", "programs", make<ProgramsPage>, ProgramsPage::isOffered},
        {"Compare", "compare", make<ComparePage>},
    };
}

}  // namespace tailscope::ui
