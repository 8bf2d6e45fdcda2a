@echo off
rem For Windows: double-click this to play.
setlocal
cd /d "%~dp0"
set "PATH=%PATH%;%USERPROFILE%\.local\bin"
where /q uv
if errorlevel 1 (
  echo Scathe is started by uv, a free program that fetches Python and the rest.
  echo Press a key to install it from astral.sh, or close this window.
  pause >nul
  powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
)
uv run scathe %*
if errorlevel 1 pause
