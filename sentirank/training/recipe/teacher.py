"""A large model that knows only the built-in aspects, and labels text for the small one."""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor, nn

from sentirank.training.corpus import Batch, Source
from sentirank.training.fit import Learner
from sentirank.training.network import WIDTH

SENTENCES_PER_CALL = 128


class Teacher(Learner):
    """It learns a query per aspect outright, which is quicker than reading descriptions."""

    def __init__(self, base: str, sources: Sequence[Source]) -> None:
        super().__init__(base, sources)
        sizes = {source.domain: len(source.aspects) for source in sources}
        self.network.head.queries = nn.ParameterDict(
            {domain: torch.randn(size, WIDTH) for domain, size in sorted(sizes.items())}
        )
        self.domains = {source.name: source.domain for source in sources}
        self.to(self.device)

    def logits(self, sentences: Sequence[str], domain: str) -> Tensor:
        queries = self.network.head.get_parameter(f"queries.{domain}")
        no_cues = queries.new_zeros(len(queries), 1, len(self.network.word_centre))
        with self.half_precision():
            encoded = self.network.encode(self.tokens(sentences)).part(slice(None))
            logits: Tensor = self.network.head(*encoded, queries, no_cues)
        return logits.float()

    def batch_loss(self, batch: Batch) -> Tensor:
        return self.loss(batch, self.logits(batch.sentences, self.domains[batch.source]))

    def label(self, sentences: Sequence[str], domain: str) -> Iterator[Tensor]:
        self.eval()
        for start in range(0, len(sentences), SENTENCES_PER_CALL):
            with torch.no_grad():
                logits = self.logits(sentences[start : start + SENTENCES_PER_CALL], domain)
            yield logits.cpu()
