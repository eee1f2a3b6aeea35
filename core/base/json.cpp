#include "core/base/json.h"

#include <nlohmann/json.hpp>

namespace tailscope {

Json readJson(std::string_view text) {
    return Json::parse(text);
}

Json tryReadJson(std::string_view text) {
    return Json::parse(text, nullptr, false);
}

bool isJson(std::string_view text) {
    return Json::accept(text);
}

}  // namespace tailscope
