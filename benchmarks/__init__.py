"""Measures Countup against its goals: python3 run.py bench"""
