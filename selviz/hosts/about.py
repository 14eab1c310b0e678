"""What the first screen says of the product, in the app and on a published site."""

PURPOSE = "See when a classifier should say “I don't know”, and why boosting works."
# Titles stand between asterisks.
PAPERS = (
    "After El-Yaniv and Wiener, *On the Foundations of Noise-free Selective Classification* "
    "(JMLR 2010), and Mannor and Meir, *Weak Learners and Improved Rates of Convergence in "
    "Boosting* (NIPS 2000)."
)
