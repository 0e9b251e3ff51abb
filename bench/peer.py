"""Polars with scikit-learn. Reads a job on each line, and answers with its time and its result."""
import json
import platform
import sys
import time

import icu
import polars as pl
import sklearn
from scipy.special import softmax
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import accuracy_score, log_loss
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB, MultinomialNB

splitter = icu.BreakIterator.createWordInstance(icu.Locale("ja"))


def japanese_words(text):
    splitter.setText(text)
    ends = list(splitter)
    return [word for start, end in zip([0, *ends], ends) if (word := text[start:end]).isalnum()]


def codes(frame):
    """Each column's values as 0, 1, 2 and so on, in their sorted order."""
    values = frame.select(pl.all().drop_nulls().unique().sort().implode()).row(0)
    return frame.select(pl.col(name).cast(pl.Enum(own)).to_physical() for name, own in zip(frame.columns, values))


def read(job):
    frame = pl.read_csv(job["path"], **job.get("reading", {}))
    return frame.drop("label"), codes(frame.select("label")).to_series().to_numpy(), frame


class Mixed:
    """scikit-learn has no model for both kinds, nor for gaps: they get the mean, or a value of their own."""

    def fit(self, features, labels):
        self.parts = [model.fit(part, labels) for model, part in zip([GaussianNB(), CategoricalNB()], features)]
        return self

    def predict_proba(self, features):
        scores = sum(model.predict_joint_log_proba(part) for model, part in zip(self.parts, features))
        return softmax(scores - self.parts[1].class_log_prior_, axis=1)


def prepare(variant, frame):
    if variant == "categorical":
        return CategoricalNB(), codes(frame).to_numpy()
    if variant == "bernoulli":
        return BernoulliNB(), frame.to_numpy()
    if variant == "multinomial":
        return MultinomialNB(), CountVectorizer(token_pattern=r"\w+").fit_transform(frame.to_series())
    if variant == "japanese":
        return MultinomialNB(), CountVectorizer(analyzer=japanese_words).fit_transform(frame.to_series())
    if variant == "mixed":
        numbers = frame.select(pl.col(pl.Float64).fill_null(strategy="mean"))
        return Mixed(), [numbers.to_numpy(), codes(frame.select(pl.col(pl.String).fill_null("?"))).to_numpy()]
    return GaussianNB(var_smoothing=0), frame.to_numpy()


def train(job):
    features, labels, _ = read(job)
    model, features = prepare(job["variant"], features)
    model.fit(features, labels)
    rows = job["probe"]
    head = [part[:rows] for part in features] if isinstance(features, list) else features[:rows]
    return lambda: {"probabilities": model.predict_proba(head).tolist()}


def scores(labels, probabilities):
    return {"accuracy": accuracy_score(labels, probabilities.argmax(axis=1)), "logLoss": log_loss(labels, probabilities)}


def cross_validate(job):
    features, labels, _ = read(job)
    model, features = prepare("gaussian", features)
    model.fit(features, labels)
    probabilities = cross_val_predict(model, features, labels, cv=5, method="predict_proba")
    return lambda: scores(labels, probabilities)


def compare(job):
    frame, labels, _ = read(job)
    results = {}
    features = frame.to_numpy()
    categorical = CategoricalNB(min_categories=features.max(axis=0) + 1)
    models = {"gaussian": GaussianNB(), "categorical": categorical, "bernoulli": BernoulliNB(), "multinomial": MultinomialNB()}
    for variant, model in models.items():
        results[variant] = scores(labels, cross_val_predict(model, features, labels, method="predict_proba"))
    return lambda: results


def fitted(job):
    """Trains outside the time, as the other side does."""
    features, labels, frame = read(job)
    return GaussianNB(var_smoothing=0).fit(features.to_numpy(), labels), frame["label"].unique().sort()


def predict(job, model, classes):
    frame = pl.read_csv(job["path"])
    probabilities = model.predict_proba(frame.drop("label").to_numpy())
    added = pl.DataFrame(probabilities, schema=[f"p_{name}" for name in classes])
    predicted = classes.gather(probabilities.argmax(axis=1)).alias("predicted")
    frame.with_columns(predicted).hstack(added.select(pl.all().round(6))).write_csv(job["out"])
    return lambda: {"probabilities": probabilities[: job["probe"]].tolist()}


def evaluate(job, model, _classes):
    features, labels, _ = read(job)
    result = scores(labels, model.predict_proba(features.to_numpy()))
    return lambda: result


JOBS = {"train": train, "crossValidate": cross_validate, "compare": compare, "predict": predict, "evaluate": evaluate}

print(json.dumps(f"Python {platform.python_version()}, Polars {pl.__version__}, scikit-learn {sklearn.__version__}"), flush=True)
for line in sys.stdin:
    job = json.loads(line)
    given = fitted(job) if job["job"] in ("predict", "evaluate") else ()
    start = time.perf_counter()
    answer = JOBS[job["job"]](job, *given)
    print(json.dumps({"seconds": time.perf_counter() - start, "answer": answer()}), flush=True)
    del answer, given
