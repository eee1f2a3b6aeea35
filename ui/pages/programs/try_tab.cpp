#include "ui/pages/programs/try_tab.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <utility>

#include "core/base/wording.h"
#include "core/program/reader.h"
#include "core/workbench/runs.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/widgets/empty_state.h"

namespace tailscope::ui {
namespace {

constexpr int parsesShown = 5;

QString chanceOf(const Parse& parse) {
    return parse.confidence < 0.0005 ? "Under 0.1%" : qt(percent(parse.confidence));
}

QString howItDiffers(const Parse& parse, const Parse& best) {
    if (!tryReadProgram(parse.program)) return "It does not parse.";
    if (&parse == &best) return "The parser's answer";
    if (!tryReadProgram(best.program)) return "It parses.";
    const std::vector<Mistake> changes = mistakesOf(best.program, parse.program);
    if (changes.empty()) return "The same program, written differently.";
    const auto& [kind, ofBest, ofOwn, was, is] = changes.front();
    std::string text = is + " in place of " + was;
    if (kind == MistakeKind::MissingArgument) text = "Without " + was;
    if (kind == MistakeKind::ExtraArgument) text = "With " + is;
    if (was == is || kind == MistakeKind::WrongOrder) text = "Another form of " + was;
    if (changes.size() > 1) text += ", and " + counted(std::ssize(changes) - 1, "more change");
    return qt(text);
}

}  // namespace

TryTab::TryTab(Shell& shell) : shell_(shell) {
    setFocusProxy(turn_);
    constraints_->setChecked(true);
    constraints_->setToolTip(asRichText(
        "Well-formed, with variables that are bound and arguments that fit their functions."));
    list_->setAccessibleName("Parses");
    setRole(list_, "notes");
    list_->setWordWrap(true);
    list_->setSpacing(3);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QWidget* listCard = card(column({label("Likeliest first", "small"), list_}, 4), 8, 8);
    listCard->setFixedWidth(224);
    answerOrHint_ = new ContentOrEmpty(panel(row({listCard, {pane_, 1}}, 8)));
    QLabel* context = label("Context", "muted");
    QLabel* turn = label("Turn", "strong");
    for (QLabel* caption : {context, turn}) caption->setFixedWidth(70);
    QWidget* fields = card(column({row({context, {previous_, 1}, {reply_, 1}}, 8),
                                   row({turn, {turn_, 1}, constraints_}, 8)},
                                  6),
                           14, 10);
    setLayout(column({fields, {answerOrHint_, 1}}, 8));

    for (QLineEdit* field : {previous_, reply_, turn_})
        connect(field, &QLineEdit::textChanged, this, [this] { parse(); });
    connect(constraints_, &QCheckBox::toggled, this, [this] { parse(); });
    connect(list_, &QListWidget::currentRowChanged, this, [this] { showChosen(); });
    for (Requests* requests : {loading_, parsing_}) {
        connect(requests, &Requests::failed, this, [this](const QString& message) {
            showEmpty({"warning", "This run cannot be tried", message});
        });
    }
}

void TryTab::followRun() {
    const Run* run = shell_.state().run();
    const std::filesystem::path& path = shell_.state().path();
    const std::string key = run != nullptr ? path.string() + run->id + run->created : "";
    if (std::exchange(runKey_, key) == key) return;
    parser_.reset();
    loading_->cancel();
    if (run == nullptr || run->isImported()) {
        showEmpty({"programs",
                   run == nullptr ? "No parser has been trained on this data yet"
                                  : "The selected run holds only predictions",
                   "A parser that was trained here draws your turn's program as you type.",
                   "Train a parser", shell_.pageOpener("Train")});
        return;
    }
    showEmpty({.icon = "programs", .title = "Loading the parser…"});
    loading_->ask(
        path,
        [run = *run](Workspace& workspace, const Task& /*task*/) {
            return std::make_shared<const Parser>(loadParser(workspace, run));
        },
        [this](const std::shared_ptr<const Parser>& parser) {
            constraints_->setChecked(parser->settings().isConstrained);
            parser_ = parser;
            parse();
        });
}

void TryTab::suggest(const Example& turn) {
    suggestion_ = turn;
}

void TryTab::takeSuggestion() {
    previous_->clear();
    reply_->clear();
    for (const Turn& earlier : suggestion_.context)
        (foldCase(earlier.speaker) == "user" ? previous_ : reply_)->setText(qt(earlier.text));
    turn_->setText(qt(suggestion_.text));
    turn_->setFocus();
}

void TryTab::setForm(ProgramForm form) {
    form_ = form;
    if (!parses_.empty()) pane_->arrange(form, true);
}

std::vector<GraphView*> TryTab::graphs() const {
    const int chosen = list_->currentRow();
    if (chosen < 0 || !tryReadProgram(parses_[chosen].program)) return {};
    return {pane_->graph()};
}

void TryTab::parse() {
    if (!parser_) return;
    if (turn_->text().trimmed().isEmpty()) {
        showEmpty({"programs", "Type a turn",
                   "The selected run draws its program as you type, with the runners-up.",
                   "Start from the selected turn", [this] { takeSuggestion(); }});
        return;
    }
    const SearchSettings settings{.beam = std::max(parser_->settings().beam, parsesShown),
                                  .wanted = parsesShown,
                                  .isConstrained = constraints_->isChecked()};
    parsing_->ask([parser = parser_, settings,
                   turn = typedTurn(previous_->text().toStdString(), reply_->text().toStdString(),
                                    turn_->text().trimmed().toStdString())](
                      const Task& task) { return parser->parse({turn}, settings, task).front(); },
                  [this](const std::vector<Parse>& parses) { present(parses); });
}

void TryTab::present(std::vector<Parse> parses) {
    list_->clear();
    parses_ = std::move(parses);
    for (const Parse& parse : parses_)
        list_->addItem(chanceOf(parse) + QChar::LineSeparator + howItDiffers(parse, parses_[0]));
    answerOrHint_->showContent();
    list_->setCurrentRow(0);
}

void TryTab::showChosen() {
    const int chosen = list_->currentRow();
    if (chosen < 0) return;
    const std::optional<Program> best = tryReadProgram(parses_[0].program);
    const std::optional<Program> own = tryReadProgram(parses_[chosen].program);
    pane_->present(
        chosen == 0 ? "The parser's answer" : "A runner-up, marked where it differs",
        parses_[chosen].program,
        chosen > 0 && best && own ? differenceOf(*best, *own).predicted : std::vector<NodeMatch>());
    pane_->arrange(form_, true);
    Q_EMIT changed();
}

void TryTab::showEmpty(const EmptyState& state) {
    parsing_->cancel();
    list_->clear();
    parses_.clear();
    answerOrHint_->showEmpty(state);
    Q_EMIT changed();
}

}  // namespace tailscope::ui
