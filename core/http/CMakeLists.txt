pulldesk_add_library(http
    SOURCES
        ApiCall.cpp
        ContentDisposition.cpp
        Exchange.cpp
        Fetch.cpp
        FieldValues.cpp
        Lane.cpp
        NetworkFailure.cpp
        NetworkSetup.cpp
        Redactor.cpp
        ReplyHeaders.cpp
        SignedLinks.cpp
        VendorWait.cpp
    PUBLIC pulldesk::domain Qt6::Network)
