pulldesk_add_library(ui_common
    SOURCES
        AccountCells.cpp
        AsyncDesk.cpp
        Backend.cpp
        CellDelegate.cpp
        CellModel.cpp
        Choices.cpp
        DetailPane.cpp
        FormDialog.cpp
        HoldBanners.cpp
        Links.cpp
        LiveQuery.cpp
        Page.cpp
        PagedModel.cpp
        RowTable.cpp
        ScheduleEditor.cpp
        Theme.cpp
        Widgets.cpp
        Workspace.cpp
    LINK pulldesk::engine pulldesk::resources Qt6::Svg Qt6::Widgets
    PCH widgets)
