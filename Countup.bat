@echo off
rem On Windows, double-click this to start Countup.
setlocal
if not exist "%~dp0run.py" goto zipped
pushd "%~dp0"

set python=
set narrow=
set old=
call :try py -3
call :try python
call :try python3
if not defined python if defined narrow set "python=%narrow%"
if defined python goto start
if defined old goto old
if exist "%LOCALAPPDATA%\Microsoft\WindowsApps\python.exe" goto stub
echo Countup found no Python. Install Python 3.11 or later, from python.org.
goto failed

:start
cmd /d /c %python% run.py %*
if %errorlevel% equ 0 exit /b 0
echo.
echo Countup stopped. The lines above say why.
goto failed

:old
echo Countup needs Python 3.11 or later, from python.org. This computer has:
cmd /d /c %old% --version
goto failed

:stub
echo Countup found no Python, only a shortcut to the Microsoft Store.
echo Install Python 3.11 or later, from python.org.
goto failed

:zipped
echo The rest of Countup is not beside this file. If it is in a zip file, extract all of it first.

:failed
pause
exit /b 1

rem A Python may be a batch file, which would never return here without a cmd of its own.
rem It answers 60 if it will do, 61 if it is too old, and 62 if it is 32-bit.
:try
if defined python goto :eof
cmd /d /c %* -c "import sys; sys.exit(61 if sys.version_info < (3, 11) else 62 if sys.maxsize < 2**32 else 60)" >nul 2>nul
if %errorlevel% equ 60 set "python=%*"
if %errorlevel% equ 61 set "old=%*"
if %errorlevel% equ 62 set "narrow=%*"
goto :eof
