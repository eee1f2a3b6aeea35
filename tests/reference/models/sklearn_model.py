"""A model of one's own, as docs/guides/live-model.md has it."""

import json
import pickle
import sys
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

saved = Path(sys.argv[-1], "model.pickle")
if sys.argv[1] == "train":
    rows = [json.loads(line) for line in Path(sys.argv[2]).read_bytes().splitlines()]
    model = make_pipeline(TfidfVectorizer(), LogisticRegression(C=10))
    model.fit([row["text"] for row in rows], [row["intent"] for row in rows])
    saved.write_bytes(pickle.dumps(model))
else:
    model = pickle.loads(saved.read_bytes())
    for each in model.predict_proba([json.loads(line)["text"] for line in sys.stdin]):
        print(json.dumps({"intent": model.classes_[each.argmax()], "confidence": each.max()}))
