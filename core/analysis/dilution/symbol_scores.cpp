#include "core/analysis/dilution/symbol_scores.h"

#include <unordered_set>

namespace tailscope {

SymbolScores scoreSymbol(const Evaluations& runs, const Symbol& symbol, const Triggers& triggers) {
    const RowFilter inAll = inSegment(Segment::None);
    SymbolScores scores{.symbol = scoreLabel(runs, symbol.kind, symbol.name, inAll)};
    const Evaluation& first = *runs.front();
    std::unordered_set<std::string_view> competing;
    for (std::size_t at = 0; at < first.outcomes.size(); ++at) {
        const Example& gold = first.gold(first.outcomes[at]);
        if (!inAll(gold) || symbol.isIn(gold) || findTriggers(gold.text, triggers).empty())
            continue;
        competing.insert(gold.id);
        scores.competingOutcomes.push_back(at);
    }
    const auto accuracy =
        symbol.kind == LabelKind::Intent ? &Scores::intentAccuracy : &Scores::semanticAccuracy;
    const Scores onAll = score(runs, inAll);
    const Scores onCompeting =
        score(runs, [&competing](const Example& row) { return competing.contains(row.id); });
    scores.overall = onAll.*accuracy;
    scores.overallN = onAll.n;
    scores.competing = onCompeting.*accuracy;
    scores.competingN = onCompeting.n;
    return scores;
}

}  // namespace tailscope
