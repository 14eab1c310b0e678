"""Real classifiers fitted to points in the plane, their curves, and what they reject.

scikit-learn is imported only when a model is fitted.
"""
