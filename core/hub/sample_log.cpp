#include "core/hub/sample_log.h"

#include <sstream>

#include "core/text/unicode.h"

namespace tailscope {

namespace embedded {
std::string_view sampleLogSource();
}  // namespace embedded

Log sampleLog() {
    std::istringstream lines{std::string(embedded::sampleLogSource())};
    Log log;
    std::string label;
    std::getline(lines, label);
    for (LoggedUtterance utterance; std::getline(lines, utterance.spelling, '\t') &&
                                    lines >> utterance.count && std::getline(lines, label);) {
        log.traffic += utterance.count;
        log.utterances[normalise(utterance.spelling)] = utterance;
    }
    return log;
}

}  // namespace tailscope
