"""The HaUA classifier (De Smedt and Jaki 2018): a linear SVM over binary features."""
