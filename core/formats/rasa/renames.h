#pragma once

#include <map>
#include <set>
#include <string>

#include "core/io/encoding.h"

namespace tailscope {

/// Renames or merges intents in a Rasa domain, rules or stories, and keeps every other byte.
/// `renames` maps the labels of examples, such as faq/hours. `remaining` are the labels still in
/// use; a retrieval intent keeps its name while one of its labels remains.
std::string renameRasaIntents(const TextFile& file,
                              const std::map<std::string, std::string>& renames,
                              const std::set<std::string>& remaining);

}  // namespace tailscope
