"""The learned ranker. `fitting` alone imports scikit-learn, so that using a kept model stays quick."""
