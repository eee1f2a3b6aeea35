"""Score the presets on small real bots, beside the vendors, TF-IDF and the published records.

TAILSCOPE_DATA must hold hint3, banking77 and clinc150.
"""

import argparse
import json
import tempfile
from statistics import mean

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC
from workspace import DATA, OUT_OF_SCOPE, Workspace, banking77, hint3

BOTS = ["sofmattress", "curekart"]
CORPORA = [*BOTS, "banking77", "clinc150"]
VENDORS = ["dialogflow", "luis", "rasa", "haptik", "bert"]
PUBLISHED = {
    "CPFT (Zhang et al. 2021)": {"banking77": 87.2, "clinc150": 94.2},
    "ICDA (Lin et al. 2023)": {"banking77": 89.8, "clinc150": 94.8},
}


def splits_of(name):
    """The training rows and the test rows, as pairs of a text and an intent."""
    if name in BOTS:
        return hint3(name)
    if name == "banking77-all":
        return banking77()
    folders = [DATA / name / "few-shot" / each for each in ("train_10", "test")]
    lines = [[(f / n).read_text().splitlines() for n in ("seq.in", "label")] for f in folders]
    train, test = (list(zip(*each, strict=True)) for each in lines)
    if name == "clinc150":
        strangers = json.loads((DATA / "clinc150/data_full.json").read_text())["oos_test"]
        test += [(text, OUT_OF_SCOPE) for text, _ in strangers]
    return [train, test]


def tf_idf(space):
    features = make_union(
        TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True),
        TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True),
    )
    model = make_pipeline(features, LinearSVC(random_state=1)).fit(*zip(*space.train, strict=True))
    in_scope = [row for row in space.test if row[1] != OUT_OF_SCOPE]
    return f"{100 * model.score(*zip(*in_scope, strict=True)):.1f} | | | |"


def describe(runs):
    def average(key):
        scores = [run["metrics"]["test"]["all"] for run in runs]
        values = [each.get(key) for each in scores]
        return "" if values[0] is None else f"{100 * mean(values):.1f}"

    if not average("in_scope_top1"):
        return f"{average('intent_accuracy')} | |"
    return " | ".join(map(average, ["in_scope_top1", "out_of_scope_auroc", "intent_accuracy"]))


def vendor(space, name, bot):
    """At the best of the nine thresholds that HINT3's authors tried."""
    file = DATA / f"hint3/predictions/{name}_{bot}.csv"
    score = ["score", "bot", "--predictions", file, "--threshold"]
    runs = [space.call(*score, f"0.{tenths}")[0] for tenths in range(1, 10)]
    best = max(runs, key=lambda run: run["metrics"]["test"]["all"]["intent_accuracy"])
    return f"{describe([best])} | |"


def preset(space, encoder, seeds):
    train = ["train", "bot", "--encoder", encoder]
    first, seconds, peak = space.call(*train)
    runs = [first]
    # The seed plays no part in the few-shot learner.
    if first["settings"]["tune"] != "few-shot":
        runs += [space.call(*train, "--seed", str(seed))[0] for seed in range(2, seeds + 1)]
    return f"{describe(runs)} | {seconds:.1f} s, {peak:.0f} MB |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", nargs="+", default=CORPORA, help="or banking77-all")
    parser.add_argument("--presets", nargs="+", default=["Instant", "Balanced", "Best"])
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    print("| Corpus | Model | Best guess | AUROC | All traffic | Time, memory |")
    for name in arguments.corpora:
        with tempfile.TemporaryDirectory() as folder:
            space = Workspace(folder, *splits_of(name))
            encoders = {each["title"]: each["encoder"] for each in space.call("encoders")[0]}
            for each in VENDORS if name in BOTS else []:
                print(f"| {name} | {each} | {vendor(space, each, name)}")
            for title, scores in PUBLISHED.items():
                if name in scores:
                    print(f"| {name} | {title} | {scores[name]} | | | |")
            print(f"| {name} | TF-IDF, linear SVM | {tf_idf(space)}")
            for title in arguments.presets:
                row = preset(space, encoders[title], arguments.seeds)
                print(f"| {name} | {title} | {row}", flush=True)
            if "Balanced" in arguments.presets:
                space.add([("one more phrase", space.train[0][1])], "train", "--append")
                row = preset(space, encoders["Balanced"], 1)
                print(f"| {name} | Balanced, after an edit | {row}", flush=True)


if __name__ == "__main__":
    main()
