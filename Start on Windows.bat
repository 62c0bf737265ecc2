@echo off
rem Double-click this to start vtt-bridge. Typed with words after it, it runs that command.
rem It never changes folder, so it works on a network share. No path is used inside brackets, or
rem outside quotes, where an ampersand or a bracket in a folder's name would break it.
setlocal DisableDelayedExpansion
if not exist "%~dp0vtt_bridge\launch\__main__.py" goto not_extracted
set "PYTHONPATH=%~dp0."
set "PYTHONSAFEPATH=1"

rem Each is tried, as the "python" that comes with Windows is only a way to its Store.
set "PYTHON="
call :try py
call :try python
call :try python3
for /l %%V in (11,1,30) do call :try_folder Python3%%V
if not defined PYTHON goto no_python

if "%~1"=="" goto serve
"%PYTHON%" -m vtt_bridge.launch %*
if %errorlevel% neq 0 goto failed
exit /b 0

:serve
"%PYTHON%" -m vtt_bridge.launch serve
if %errorlevel% neq 0 goto failed
exit /b 0

:try
set "CANDIDATE=%~1"
goto test

:try_folder
set "CANDIDATE=%LocalAppData%\Programs\Python\%~1\python.exe"

:test
if defined PYTHON exit /b
call "%CANDIDATE%" -c "import sys; sys.exit(sys.version_info < (3, 11))" <nul >nul 2>nul
if %errorlevel% equ 0 set "PYTHON=%CANDIDATE%"
exit /b

:not_extracted
echo This file needs the rest of the vtt-bridge folder beside it, and is probably still in the zip.
echo Right-click the zip, choose Extract All, and double-click this file in the folder that opens.
pause
exit /b 1

:no_python
echo vtt-bridge needs Python 3.11 or later, and none was found on this computer.
echo.
echo   1. Go to https://www.python.org/downloads/windows/
echo   2. Under Stable Releases, click the first "Windows installer (64-bit)".
echo   3. Open the file, and click Install Now.
echo   4. Double-click this file again.
pause
exit /b 1

:failed
set "CODE=%errorlevel%"
pause >&2
exit /b %CODE%
