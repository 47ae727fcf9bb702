; Installs for the current user, so it needs no administrator. .ci/package defines VERSION, FILES (the folder to
; install), REMOVALS (a line to remove each of its files and folders), ICON and OUTPUT.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include MUI2.nsh
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Hibana"
!define APPLICATION_KEY "Software\Classes\Applications\hibana.exe"

Name Hibana
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Hibana"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName Hibana
VIAddVersionKey FileDescription "Hibana installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\hibana.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Section
  SetOutPath "$INSTDIR"
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  SetOutPath "$DOCUMENTS" ; where the shortcut starts, and so where a first preset is saved
  CreateShortcut "$SMPROGRAMS\Hibana.lnk" "$INSTDIR\hibana.exe"

  ; Offered under "Open with", without taking any kind of file over.
  WriteRegStr HKCU "${APPLICATION_KEY}\shell\open\command" "" '"$INSTDIR\hibana.exe" "%1"'
  WriteRegStr HKCU "${APPLICATION_KEY}\SupportedTypes" .json ""

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Hibana
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\hibana.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "The Hibana project"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

; Removes only what was installed: presets that the user saved in the folder stay, as do settings and recovery copies.
Section Uninstall
  !include "${REMOVALS}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Hibana.lnk"
  DeleteRegKey HKCU "${APPLICATION_KEY}"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
