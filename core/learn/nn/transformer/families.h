#pragma once

#include <string>
#include <vector>

// The families of pretrained models that Tailscope reads. A new one is a row in families.cpp.

namespace tailscope {

/// What a family calls its tensors. The defaults are BERT's, and null means that it has none.
struct TensorNames {
    const char* words = "embeddings.word_embeddings.weight";
    const char* positions = "embeddings.position_embeddings.weight";
    const char* types = "embeddings.token_type_embeddings.weight";
    const char* norm = "embeddings.LayerNorm";
    const char* widen = nullptr;
    const char* layer = "encoder.layer.{}.";
    std::vector<const char*> queries{"attention.self.query", "attention.self.key",
                                     "attention.self.value"};
    const char* mix = "attention.output.dense";
    const char* firstNorm = "attention.output.LayerNorm";
    const char* up = "intermediate.dense";
    const char* down = "output.dense";
    const char* secondNorm = "output.LayerNorm";
    const char* distanceBias = nullptr;
    const char* finalNorm = nullptr;
};

/// How Transformers lays out the family's classifiers.
struct HeadNames {
    const char* className = "Bert";
    const char* base = "bert.";  ///< Comes before the names of the encoder's tensors.
    /// The layer between the opening token and the classifier. A tanh follows it, or a ReLU; in
    /// ModernBERT, its activation and `head.norm`.
    const char* pooler = "bert.pooler.dense";
    const char* classifier = "classifier";
    bool hasRelu = false;
};

struct ModelFamily {
    std::string modelType;  ///< As in config.json.
    std::string title;
    bool positionsFollowPadding = false;  ///< Positions count on from the padding token's id.
    bool sharesLayers = false;
    /// It predicts the next token: it attends only backwards, and normalises before each block.
    bool isCausal = false;
    /// ModernBERT's layers (Warner et al. 2024): they normalise before each block, have rotary
    /// positions and a gated activation, need no biases, and may attend only within a window.
    bool isModern = false;
    double maxLearningRate = 1;  ///< For fine-tuning.
    TensorNames names;
    HeadNames head;
};

/// Throws InputError for an unknown `model_type`.
const ModelFamily& familyNamed(const std::string& modelType);

/// "BERT, DistilBERT, ... or ModernBERT".
std::string describeEncoderFamilies();

}  // namespace tailscope
