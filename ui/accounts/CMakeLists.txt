pulldesk_add_library(ui_accounts
    SOURCES
        AccountWizard.cpp
        AccountsPage.cpp
        CaveatsDialog.cpp
        CredentialsForm.cpp
        CredentialsStep.cpp
        FirstPullStep.cpp
        ProjectTicks.cpp
        SignInStep.cpp
        TickProjectsStep.cpp
        VendorStep.cpp
        WizardStep.cpp
    PUBLIC pulldesk::ui_common
    LINK pulldesk::schedule
    PCH widgets)
