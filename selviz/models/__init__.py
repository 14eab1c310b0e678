"""Real classifiers fitted to points in the plane, their curves, and what they reject.

scikit-learn is imported only when one of its models is fitted.
"""
