#include "ui/programs/program_editor.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "core/base/wording.h"
#include "core/program/printer.h"
#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

QString describeGraph(const Program& program) {
    std::int64_t shared = 0;
    for (NodeId id = 0; id < program.size(); ++id) shared += program.isShared(id) ? 1 : 0;
    return qt(counted(std::ssize(program), "node") +
              (shared > 0 ? ", " + withCommas(shared) + " shared" : ""));
}

}  // namespace

ProgramEditor::ProgramEditor() : indent_(button("Indent", [this] { code_->indent(); }, "link")) {
    code_->setReadOnly(false);
    code_->setPlaceholderText("Paste or type a program, such as (Yield (Tomorrow))");
    setRole(code_, "field");
    graph_->setAccessibleName("Graph of the program");
    QWidget* left = panel(column({{code_, 1}, error_, row({{status_, 1}, indent_})}, 4));
    // Ignore the size hints, so that a long status does not move the split.
    left->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    graph_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    setLayout(row({{left, 4}, {graph_, 5}}, 12));
    setFocusProxy(code_);

    connect(code_, &CodeBox::edited, this, [this] {
        draw();
        Q_EMIT changed();
    });
    connect(code_, &CodeBox::selected, graph_, &GraphView::select);
    connect(graph_, &GraphView::selected, code_, &CodeBox::select);
    setText({});
}

void ProgramEditor::setText(const std::string& text) {
    original_ = text;
    drawn_.reset();
    code_->setSource(text);
    draw();
}

std::optional<std::string> ProgramEditor::program() const {
    const std::optional<Program>& program = code_->program();
    if (!program) return std::nullopt;
    return program == tryReadProgram(original_) ? original_ : print(*program);
}

void ProgramEditor::select(NodeId node) {
    graph_->select(node);
    code_->select(node);
}

void ProgramEditor::draw() {
    const std::optional<Program>& program = code_->program();
    const bool isBlank = trimmed(code_->text()).empty();
    indent_->setEnabled(program.has_value());
    error_->setVisible(!program && !isBlank);
    if (program) {
        status_->setText(describeGraph(*program));
        if (drawn_ != program) graph_->setProgram(*program);
        graph_->select(std::nullopt);
        drawn_ = program;
        return;
    }
    status_->clear();
    error_->setText(code_->error()->what());
    if (isBlank) drawn_.reset();
    if (!drawn_) graph_->setMessage("The graph is drawn here once the program parses.");
}

}  // namespace tailscope::ui
