#include "ui/models/example_model.h"

#include <utility>

#include "core/base/wording.h"
#include "core/program/difference.h"
#include "ui/style/text.h"
#include "ui/widgets/slot_text.h"

namespace tailscope::ui {
namespace {

/// In the order of `ExampleColumn`.
std::vector<TableColumn> exampleColumns(bool ofPrograms) {
    const TableColumn intent{"Intent", "The gold intent; under it, a model's if that differs."};
    const TableColumn program{"Program", "The gold program; under it, how a model's differs."};
    return {
        {"", "Whether the intent and every slot, or the program, is right."},
        {"Utterance", "The text with its gold slots; under it, a model's slots if they differ."},
        ofPrograms ? program : intent,
        {"Confidence", "The probability that the model gave its intent.", true},
        {"Split", "Whether the row is trained on, picks the checkpoint, or is tested on."},
        {"Segment", "Where the utterance lies in its split's traffic."},
        {"Count", "How often the utterance occurs in traffic.", true}};
}

QString labelOf(const Example& example) {
    return qt(example.intent.empty() ? example.program : example.intent);
}

QString textOf(const Example& example, const Outcome* outcome, ExampleColumn column) {
    switch (column) {
        case ExampleColumn::Result:
            if (outcome == nullptr) return {};
            return outcome->right ? "right" : "wrong";
        case ExampleColumn::Text: return qt(example.text);
        case ExampleColumn::Intent: return labelOf(example);
        case ExampleColumn::Confidence:
            return outcome == nullptr ? QString() : qt(percent(outcome->prediction.confidence));
        case ExampleColumn::Split: return qt(nameOf(example.split));
        case ExampleColumn::Segment: return qt(nameOf(example.segment));
        case ExampleColumn::Count: break;
    }
    return qt(withCommas(example.count));
}

QString describeRow(const Example& example, const Outcome* outcome) {
    constexpr int longest = 1000;
    if (example.intent.empty() && !example.program.empty()) {
        const bool wrong = outcome != nullptr && !outcome->right;
        return qt(example.text).left(longest) + '\n' + qt(example.program).left(longest) +
               (wrong ? '\n' + describeAnswer(example, *outcome).left(longest) : QString());
    }
    QString text =
        qt(example.intent) + ": " + markedText(example.text, example.slots).left(longest);
    if (outcome == nullptr || outcome->right) return text;
    if (outcome->prediction.missing) return text + "\nThe model gave no answer.";
    return text + "\nPredicted " + qt(outcome->prediction.intent) + ": " +
           markedText(example.text, outcome->prediction.slots).left(longest);
}

QStringList copyOf(const Listing& listing, int position) {
    if (position < 0) {
        const QString label = showsPrograms(listing) ? "program" : "intent";
        QStringList header{"utterance", label, "split", "segment", "count"};
        if (listing.evaluation) header << "result" << "predicted" << "predicted " + label;
        return header;
    }
    const std::size_t row = listing.rows[position];
    const Example& example = listing.dataset->examples[row];
    QStringList cells{markedText(example.text, example.slots), labelOf(example),
                      qt(nameOf(example.split)), qt(nameOf(example.segment)),
                      QString::number(example.count)};
    if (const Outcome* outcome = listing.outcomeOf(row)) {
        cells << textOf(example, outcome, ExampleColumn::Result)
              << markedText(example.text, outcome->prediction.slots)
              << qt(listing.evaluation->ofPrograms ? outcome->prediction.program
                                                   : outcome->prediction.intent);
    }
    return cells;
}

}  // namespace

bool showsPrograms(const Listing& listing) {
    if (listing.evaluation) return listing.evaluation->ofPrograms;
    if (listing.rows.empty()) return false;
    const Example& first = listing.dataset->examples[listing.rows.front()];
    return first.intent.empty() && !first.program.empty();
}

QString describeAnswer(const Example& gold, const Outcome& outcome) {
    const Prediction& prediction = outcome.prediction;
    if (prediction.missing) return "no answer";
    if (prediction.program.empty() && (!outcome.malformed || !prediction.intent.empty()))
        return qt(prediction.intent);
    QStringList sentences;
    for (const Mistake& mistake : mistakesOf(gold.program, prediction.program)) {
        sentences << qt(describe(mistake));
    }
    return sentences.isEmpty() ? "exact match" : sentences.join(' ');
}

ExampleModel::ExampleModel() : source_(std::make_shared<const Listing>()), shown_(source_) {
    columns_ = exampleColumns(false);
}

void ExampleModel::setListing(std::shared_ptr<const Listing> listing) {
    source_ = std::move(listing);
    reselect();
}

void ExampleModel::setFilter(ListingQuery filter) {
    filter.sortBy = query_.sortBy;
    filter.descending = query_.descending;
    query_ = std::move(filter);
    reselect();
}

void ExampleModel::sort(int column, Qt::SortOrder order) {
    query_.sortBy.reset();
    if (column >= 0) query_.sortBy = static_cast<ExampleColumn>(column);
    query_.descending = order == Qt::DescendingOrder;
    reselect();
}

void ExampleModel::reselect() {
    requests_->ask(
        [source = source_, query = query_](const Task& task) {
            auto shown = std::make_shared<const Listing>(select(*source, query, task));
            Totals totals;
            QStringList intents;
            if (shown->dataset) intents = qt(shown->dataset->intents());
            totals.intents = LabelFitter(intents);
            for (const std::size_t row : shown->rows) {
                const Outcome* outcome = shown->outcomeOf(row);
                totals.traffic += shown->dataset->examples[row].count;
                totals.wrong += outcome != nullptr && !outcome->right ? 1 : 0;
            }
            return std::pair(shown, totals);
        },
        [this](const auto& answer) {
            beginResetModel();
            std::tie(shown_, totals_) = answer;
            columns_ = exampleColumns(showsPrograms(*shown_));
            endResetModel();
        });
}

int ExampleModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(shown_->rows.size());
}

QVariant ExampleModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const std::size_t row = shown_->rows[index.row()];
    const Example& example = shown_->dataset->examples[row];
    switch (role) {
        case Qt::DisplayRole:
            return textOf(example, shown_->outcomeOf(row),
                          static_cast<ExampleColumn>(index.column()));
        case Qt::ToolTipRole: return asRichText(describeRow(example, shown_->outcomeOf(row)));
        case Qt::AccessibleDescriptionRole: return describeRow(example, shown_->outcomeOf(row));
        case Qt::TextAlignmentRole: return alignmentOf(index.column());
        default: return {};
    }
}

std::function<void()> ExampleModel::opener(const QModelIndex& index) const {
    if (!index.isValid() || !onProgramOpened || !showsPrograms(*shown_)) return {};
    return [open = onProgramOpened, listing = shown_, row = shown_->rows[index.row()]] {
        open(listing->dataset->examples[row]);
    };
}

std::function<QStringList(int)> ExampleModel::snapshot() const {
    return [listing = shown_](int row) { return copyOf(*listing, row); };
}

}  // namespace tailscope::ui
