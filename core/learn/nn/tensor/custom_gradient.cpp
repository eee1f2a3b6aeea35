#include "core/learn/nn/tensor/custom_gradient.h"

#include <torch/csrc/autograd/custom_function.h>

namespace tailscope {
namespace {

using torch::autograd::AutogradContext;

struct Work : torch::CustomClassHolder {
    Work(Tensor made, Backward back) : result(std::move(made)), backward(std::move(back)) {}

    Tensor result;
    Backward backward;
};

struct CustomGradient : torch::autograd::Function<CustomGradient> {
    static Tensor forward(AutogradContext* context, at::TensorList /*inputs*/,
                          const c10::intrusive_ptr<Work>& work) {
        context->saved_data["work"] = c10::IValue::make_capsule(work);
        // Returns an alias: a closure that holds the result would otherwise form a reference cycle.
        return std::exchange(work->result, {}).detach();
    }

    static std::vector<Tensor> backward(AutogradContext* context,
                                        const std::vector<Tensor>& gradients) {
        const auto work =
            c10::static_intrusive_pointer_cast<Work>(context->saved_data["work"].toCapsule());
        std::vector<Tensor> ofInputs = std::exchange(work->backward, {})(gradients[0].contiguous());
        ofInputs.emplace_back();  // For `work`.
        return ofInputs;
    }
};

}  // namespace

Tensor withCustomGradient(const Tensor& result, const std::vector<Tensor>& inputs,
                          Backward backward) {
    if (!at::GradMode::is_enabled()) return result;
    return CustomGradient::apply(at::TensorList(inputs),
                                 c10::make_intrusive<Work>(result, std::move(backward)));
}

}  // namespace tailscope
