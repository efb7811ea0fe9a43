"""The BiLSTM-CRF models."""
