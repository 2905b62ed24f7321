from sentirank.testing import AnalyserConformance


class TestTransformer(AnalyserConformance):
    name = "transformer"
