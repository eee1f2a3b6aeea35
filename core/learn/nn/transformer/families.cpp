#include "core/learn/nn/transformer/families.h"

#include "core/base/error.h"
#include "core/base/wording.h"

namespace tailscope {
namespace {

const std::vector<ModelFamily>& familyTable() {
    static const std::vector<ModelFamily> table{
        {.modelType = "bert", .title = "BERT"},
        {.modelType = "distilbert",
         .title = "DistilBERT",
         .names = {.types = nullptr,
                   .layer = "transformer.layer.{}.",
                   .queries = {"attention.q_lin", "attention.k_lin", "attention.v_lin"},
                   .mix = "attention.out_lin",
                   .firstNorm = "sa_layer_norm",
                   .up = "ffn.lin1",
                   .down = "ffn.lin2",
                   .secondNorm = "output_layer_norm"},
         .head = {"DistilBert", "distilbert.", "pre_classifier", "classifier", true}},
        {.modelType = "roberta",
         .title = "RoBERTa",
         .positionsFollowPadding = true,
         .head = {"Roberta", "roberta.", "classifier.dense", "classifier.out_proj"}},
        {.modelType = "xlm-roberta",
         .title = "XLM-R",
         .positionsFollowPadding = true,
         .head = {"XLMRoberta", "roberta.", "classifier.dense", "classifier.out_proj"}},
        {.modelType = "albert",
         .title = "ALBERT",
         .sharesLayers = true,
         .maxLearningRate = 3e-5,
         .names = {.widen = "encoder.embedding_hidden_mapping_in",
                   .layer = "encoder.albert_layer_groups.{}.albert_layers.0.",
                   .queries = {"attention.query", "attention.key", "attention.value"},
                   .mix = "attention.dense",
                   .firstNorm = "attention.LayerNorm",
                   .up = "ffn",
                   .down = "ffn_output",
                   .secondNorm = "full_layer_layer_norm"},
         .head = {"Albert", "albert.", "albert.pooler"}},
        {.modelType = "mpnet",
         .title = "MPNet",
         .positionsFollowPadding = true,
         .names = {.types = nullptr,
                   .queries = {"attention.attn.q", "attention.attn.k", "attention.attn.v"},
                   .mix = "attention.attn.o",
                   .firstNorm = "attention.LayerNorm",
                   .distanceBias = "encoder.relative_attention_bias.weight"},
         .head = {"MPNet", "mpnet.", "classifier.dense", "classifier.out_proj"}},
        {.modelType = "modernbert",
         .title = "ModernBERT",
         .isModern = true,
         .names = {.words = "embeddings.tok_embeddings.weight",
                   .positions = nullptr,
                   .types = nullptr,
                   .norm = "embeddings.norm",
                   .layer = "layers.{}.",
                   .queries = {"attn.Wqkv"},
                   .mix = "attn.Wo",
                   .firstNorm = "attn_norm",
                   .up = "mlp.Wi",
                   .down = "mlp.Wo",
                   .secondNorm = "mlp_norm",
                   .finalNorm = "final_norm"},
         .head = {"ModernBert", "model.", "head.dense"}},
        {.modelType = "gpt2",
         .title = "GPT-2",
         .isCausal = true,
         .names = {.words = "wte.weight",
                   .positions = "wpe.weight",
                   .types = nullptr,
                   .norm = "ln_f",
                   .layer = "h.{}.",
                   .queries = {"attn.c_attn"},
                   .mix = "attn.c_proj",
                   .firstNorm = "ln_1",
                   .up = "mlp.c_fc",
                   .down = "mlp.c_proj",
                   .secondNorm = "ln_2"}}};
    return table;
}

}  // namespace

const ModelFamily& familyNamed(const std::string& modelType) {
    for (const ModelFamily& family : familyTable()) {
        if (family.modelType == modelType) return family;
    }
    throw InputError(modelType.empty() ? "it has no model_type" : "it is of the type " + modelType);
}

std::string describeEncoderFamilies() {
    std::vector<std::string> titles;
    for (const ModelFamily& family : familyTable()) {
        if (!family.isCausal) titles.push_back(family.title);
    }
    return listed(titles, "or");
}

}  // namespace tailscope
