@echo off
rem Installs or upgrades dipxl from the folder above this one, and puts its button on Excel's ribbon.
setlocal
title Installing dipxl
pushd "%~dp0.."
if not exist pyproject.toml goto still_zipped
if not defined UV_TOOL_BIN_DIR set "UV_TOOL_BIN_DIR=%USERPROFILE%\.local\bin"
set "DIPXL_UV=uv"

uv --version >nul 2>&1
if "%ERRORLEVEL%"=="0" goto install
set "DIPXL_UV=%USERPROFILE%\.local\bin\uv.exe"
if exist "%DIPXL_UV%" goto install
echo Fetching uv, which fetches Python...
powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
if not exist "%DIPXL_UV%" goto no_uv

:install
echo Installing dipxl. This takes a minute or two...
rem A 32-bit Python that is here already will not do: there is no pandas for it.
rem The button runs python -B, which keeps no bytecode, so it is compiled now.
"%DIPXL_UV%" tool install --python cpython-3.12-windows-x86_64-none --constraints install\constraints.txt --compile-bytecode --reinstall .
if not "%ERRORLEVEL%"=="0" goto not_installed
"%DIPXL_UV%" tool update-shell >nul 2>&1
"%UV_TOOL_BIN_DIR%\dipxl.exe" addin install
if not "%ERRORLEVEL%"=="0" goto no_button
echo.
echo Done: dipxl and its button are installed.
echo In the workbooks folder, template.xlsx has invented games to try. To start your list, open a copy of empty.xlsx.
pause
exit /b 0

:still_zipped
echo Nothing was installed, as the rest of dipxl is not beside this file.
echo Right-click the zip file, choose Extract All, and double-click this file in the new folder.
goto failed

:no_uv
echo.
echo Nothing was installed, as uv could not be fetched. Check that you are online, and try again.
goto failed

:not_installed
echo.
echo dipxl was not installed; the lines above say why. Check that you are online, quit Excel, and try again.
goto failed

:no_button
echo.
echo dipxl is installed, but its button is not; the line above says why. Mend that, and try again.

:failed
pause
exit /b 1
