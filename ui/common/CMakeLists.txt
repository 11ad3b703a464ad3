pulldesk_add_library(ui_common
    SOURCES
        AccountCells.cpp
        AsyncDesk.cpp
        Backend.cpp
        CellDelegate.cpp
        CellModel.cpp
        Choices.cpp
        ColumnChoice.cpp
        DayField.cpp
        DetailPane.cpp
        FormDialog.cpp
        HoldBanners.cpp
        Links.cpp
        LiveQuery.cpp
        Page.cpp
        PagedModel.cpp
        ProjectFilter.cpp
        RowTable.cpp
        ScheduleEditor.cpp
        SearchUpkeep.cpp
        StartAtLoginBox.cpp
        Theme.cpp
        TypedText.cpp
        UnsavedEdits.cpp
        Visits.cpp
        Widgets.cpp
        Workspace.cpp
    PUBLIC pulldesk::engine Qt6::Widgets
    LINK pulldesk::resources pulldesk::schedule Qt6::Svg
    PCH widgets)
