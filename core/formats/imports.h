#pragma once

#include "core/formats/format.h"

// The formats of other tools and of published corpora, for the table in formats.cpp.

namespace tailscope {

Format cluFormat();
Format conllFormat();
Format dialogflowFormat();
Format hwuFormat();
/// Takes any JSON document, so it is asked after the dialects of JSON.
Format jsonFormat();
Format luisFormat();
Format massiveFormat();
Format snipsFormat();
Format topFormat();
Format watsonFormat();
Format xlsxFormat();

/// Whether the start of some JSON has a key for utterances, or a list of pairs. Settings have
/// neither.
bool jsonMayHoldRows(const TextFile& file, const ReadOptions& options);

}  // namespace tailscope
