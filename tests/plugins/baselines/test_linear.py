from labelled_rows import TrainedConformance


class TestSvm(TrainedConformance):
    name = "svm"


class TestLr(TrainedConformance):
    name = "lr"
