@echo off
rem On Windows, double-click this to start Countup.
cd /d "%~dp0"
set python=python
where py >nul 2>nul && set python=py -3
%python% run.py %*
if errorlevel 1 (
  echo Countup stopped. It needs Python 3.11 or later, from python.org.
  pause
)
