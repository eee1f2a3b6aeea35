#pragma once

#include <string>

// A team's own model in a few lines of shell: a text's intent is that of a training row with the
// same first word.

namespace tailscope::test {

inline constexpr auto wordModelScript = R"sh(
if [ "$1" = train ]; then cp "$2" "$3/rows.tsv"; exit; fi
awk -F'\t' 'NR == FNR { split($2, words, " "); intent[words[1]] = $3; next }
    { split($0, parts, /[" ]+/); print "{\"intent\": \"" intent[parts[4]] "\", \"confidence\": 0.8}" }' "$2/rows.tsv" -
)sh";

inline constexpr auto wordModelFile = R"(
train: [sh, model.sh, train, "{rows}", "{model}"]
predict: [sh, model.sh, predict, "{model}"]
format: tsv
)";

/// Forty test rows, of which the model gets the ten that start with "drop" wrong.
inline std::string wordModelRows() {
    std::string csv = "text,intent,split\n";
    for (int row = 0; row < 40; ++row) {
        const std::string number = std::to_string(row);
        csv += "book a boat " + number + ",book,train\n";
        if (row < 4) csv += "cancel my trip " + number + ",cancel,train\n";
        csv += row < 20 ? "book one " + number + ",book,test\n"
                        : (row < 30 ? "cancel it " : "drop it ") + number + ",cancel,test\n";
    }
    return csv;
}

}  // namespace tailscope::test
