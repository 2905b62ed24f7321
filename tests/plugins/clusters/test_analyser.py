from labelled_rows import TrainedConformance


class TestClusters(TrainedConformance):
    name = "clusters"
