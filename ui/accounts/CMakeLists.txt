pulldesk_add_library(ui_accounts
    SOURCES
        AccountWizard.cpp
        AccountsPage.cpp
        CredentialsForm.cpp
        CredentialsStep.cpp
        FirstPullStep.cpp
        SignInStep.cpp
        TickProjectsStep.cpp
        VendorStep.cpp
        WizardStep.cpp
    LINK pulldesk::ui_common
    PCH widgets)
