"""The pages that look at the whole corpus, beside the one that shows a sentence."""
